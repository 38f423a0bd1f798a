import type { Facts, Listing } from './listing';

/** A section whose heading ends so describes what Sluice sends. Any other describes what it accepts. */
export const ANSWER = ' answer';

/** Limits on input. Each may be dropped or widened, and none may be added. */
const LIMITS = ['values', 'times', 'pattern', 'format', 'rule', 'closed', 'required'];
const isBound = (fact: string) => /^(min|max|exclusiveM)/.test(fact);

const without = (all: string[], some: string[]) => all.filter((value) => !some.includes(value));
const show = (fact: string, values: string[]) => (values.length > 0 ? `${fact}=${values.join('|')}` : fact);

function typesOutside(types: string[], allowed: string[]) {
  if (allowed.includes('any')) return [];
  return without(types, allowed.includes('number') ? [...allowed, 'integer'] : allowed);
}

function brokenFact(fact: string, was: string[] | undefined, is: string[] | undefined, isAnswer: boolean) {
  if (fact === 'type' && was && is) {
    const types = isAnswer ? typesOutside(is, was) : typesOutside(was, is);
    return types.length > 0 && `${isAnswer ? 'can now be' : 'no longer takes'} ${types.join(', ')}`;
  }
  const isLimit = !isAnswer && (LIMITS.includes(fact) || isBound(fact));
  if (!was) return isLimit && is && `is now ${fact === 'required' ? fact : `limited by ${show(fact, is)}`}`;
  if (!is) return !isLimit && `lost ${show(fact, was)}`;
  if (isBound(fact)) {
    const tighter = /min/i.test(fact) ? Number(is[0]) > Number(was[0]) : Number(is[0]) < Number(was[0]);
    return tighter && `narrowed ${show(fact, was)} to ${is[0]}`;
  }
  const lost = without(was, is);
  return lost.length > 0 && `lost ${show(fact, lost)}`;
}

function brokenFacts(was: Facts, is: Facts, isAnswer: boolean) {
  return Object.keys({ ...was, ...is }).flatMap(
    (fact) => brokenFact(fact, was[fact], is[fact], isAnswer) || [],
  );
}

/** `a.b[].c` lies in `a.b[]`, which lies in `a.b`. Undefined at the top of a section. */
const parentOf = (name: string) => /^(.+)(\.[^.]+(?<!\[\]|\{\})|\[\]|\{\})$/.exec(name)?.[1];

/** Each way in which `today` would fail someone who relies on `released`. Additions are not among them. */
export function breakingChanges(released: Listing, today: Listing): string[] {
  return Object.entries(released).flatMap(([heading, before]) => {
    const after = today[heading];
    if (!after) return [`${heading}: is gone`];
    const isAnswer = heading.endsWith(ANSWER);
    return Object.keys({ ...before, ...after }).flatMap((name) => {
      const [was, is, parent] = [before[name], after[name], parentOf(name)];
      const at = `${heading}: ${name}`;
      if (was && is) return brokenFacts(was, is, isAnswer).map((fault) => `${at} ${fault}`);
      if (was) return parent && before[parent] && !after[parent] ? [] : [`${at} is gone`];
      // Nobody sends a new object yet, so it may require what it likes.
      const demanded = !isAnswer && is?.required && (!parent || before[parent]);
      return demanded ? [`${at} is new and required`] : [];
    });
  });
}
