// From what a person asked for to the values of a spec.

import { Problem } from '@/lib/model/common/problem';
import { tidy } from '@/lib/model/common/quantity';
import { closest, didYouMean } from '@/lib/model/common/suggest';
import { formatFigure, listed } from '@/lib/model/common/words';
import type { RequestedChange, RequestedMove } from '@/lib/model/quota/change';
import type { Place, Term } from '@/lib/model/quota/terms';
import { readAmount } from '@/lib/model/quota/typed-amount';
import {
  type EditedField,
  FIGURE_FIELDS,
  FIGURES,
  placeInWords,
  resourceInWords,
  SETTING_FIELDS,
  valueAt,
} from '@/lib/model/quota/vocabulary';
import type { Edit, QuotaEditor } from '@/lib/schedulers/editor';
import { placeOf } from './draft';

type Line = Omit<Place, 'field'> & { resource: string };
type Asked = Omit<RequestedChange, 'queue'>;

const RESOURCE_NAME = /^([a-z0-9][-a-z0-9.]*\/)?[a-z0-9]([-\w.]*[a-z0-9])?$/i;

function invalid(message: string): Problem {
  return new Problem('badRequest', message);
}

function distinct(names: (string | undefined)[]): string[] {
  return [...new Set(names)].filter((name) => name !== undefined);
}

/** `GPUs` stands for `nvidia.com/gpu`, where the list has one such resource. */
function spelt(typed: string, names: string[], what: string): string | undefined {
  if (names.includes(typed)) return typed;
  const lower = typed.toLowerCase();
  const [found, ...others] = names.filter((name) =>
    [name, name.slice(name.lastIndexOf('/') + 1), `${name.slice(name.lastIndexOf('/') + 1)}s`].some(
      (form) => form.toLowerCase() === lower,
    ),
  );
  if (others.length > 0)
    throw invalid(`${what}: "${typed}" may be ${listed([found ?? '', ...others], 5)}. Name one.`);
  return found;
}

/** Reads one request against the cluster's names of resources and flavors. */
export class RequestReader {
  private readonly known: { resources: string[]; flavors: string[] | null };

  constructor(
    private readonly editor: QuotaEditor,
    resourcesOnNodes: string[],
  ) {
    const { resources, flavors } = editor.choices();
    this.known = { resources: distinct(['cpu', 'memory', ...resources, ...resourcesOnNodes]), flavors };
  }

  /** For a resource that no queue and no node has, a sentence that says so. */
  doubtAbout(resource: string): string | undefined {
    const { resources } = this.known;
    if (resources.includes(resource)) return undefined;
    return [
      `No queue and no node has ${resource}.`,
      ...didYouMean(closest(resource, resources, String), 3),
    ].join(' ');
  }

  termsOf(edit: Edit, asked: Asked): Term[] {
    const given = (field: EditedField): boolean => asked[field] !== undefined;
    const [figures, settings] = [FIGURE_FIELDS.filter(given), SETTING_FIELDS.filter(given)];
    const foreign = [...figures, ...settings].find((field) => !edit.fields.includes(field));
    if (foreign) throw invalid(`${foreign}: a ${edit.kind} has only ${listed(edit.fields, 12)}.`);
    const terms = settings.map((field) => ({ field, value: asked[field] ?? null }));
    if (figures.length === 0) return terms;
    if (!asked.resource) throw invalid(`resource: name the one whose ${figures[0]} it is.`);
    const line = this.lineOf(edit, asked.resource, asked.flavor);
    const lacksQuota = edit.fields.includes('nominal') && !figures.includes('nominal');
    if (lacksQuota && valueAt(this.editor.termsOf(edit.after), { ...line, field: 'nominal' }) === null)
      throw invalid(`${edit.name} has no quota of ${resourceInWords(line)}, so give it a nominal quota too.`);
    const valueOf = (field: (typeof figures)[number]): number | null => {
      const typed = asked[field] ?? null;
      return typed === null ? null : this.amountOf(field, line.resource, typed);
    };
    return [...terms, ...figures.map((field) => ({ ...placeOf({ ...line, field }), value: valueOf(field) }))];
  }

  /** A figure that the giver has not set is not moved, and a receiver without a limit keeps none. */
  termsOfMove(giver: Edit, taker: Edit, move: RequestedMove): [Term[], Term[]] {
    if (giver === taker) throw invalid('A move needs two different queues.');
    const line = this.lineOf(giver, move.resource, move.flavor);
    const amount = this.amountOf('amount', line.resource, move.amount);
    const [had, has] = [this.editor.termsOf(giver.after), this.editor.termsOf(taker.after)];
    const moved: [Term[], Term[]] = [[], []];
    for (const field of this.editor.movedFigures) {
      const place = placeOf({ ...line, field });
      const [from, to] = [valueAt(had, place), valueAt(has, place)];
      if (from === null) continue;
      if (Number(from) < amount)
        throw invalid(
          `${giver.name} cannot give ${formatFigure(line.resource, amount)}: its ${placeInWords(place)} is ${formatFigure(line.resource, Number(from))}.`,
        );
      moved[0].push({ ...place, value: tidy(Number(from) - amount) });
      if (to !== null || FIGURES[field].absent !== 'no limit')
        moved[1].push({ ...place, value: tidy(Number(to) + amount) });
    }
    if (moved[0].length === 0)
      throw invalid(`${giver.name} has no quota of ${resourceInWords(line)} to give.`);
    return moved;
  }

  private amountOf(field: string, resource: string, typed: number | string): number {
    const { amount, error } = readAmount(resource, typed);
    if (amount === undefined) throw invalid(`${field} of ${resource}: ${error}`);
    return amount;
  }

  private lineOf({ name, after }: Edit, typed: string, typedFlavor: string | null | undefined): Line {
    const terms = this.editor.termsOf(after);
    const { resources, flavors } = this.known;
    const own = distinct(terms.map((term) => term.resource));
    const resource = spelt(typed, own, 'resource') ?? spelt(typed, resources, 'resource') ?? typed;
    if (!RESOURCE_NAME.test(resource)) throw invalid(`resource: "${typed}" is not the name of a resource.`);
    if (!flavors) {
      if (typedFlavor) throw invalid(`flavor: ${name} has no flavors.`);
      return { resource };
    }
    const [having, all] = [terms.filter((term) => term.resource === resource), terms].map((some) =>
      distinct(some.map(({ flavor }) => flavor)),
    ) as [string[], string[]];
    if (typedFlavor)
      return {
        resource,
        flavor: spelt(typedFlavor, distinct([...all, ...flavors]), 'flavor') ?? typedFlavor,
      };
    const choices = [having, all, flavors].find((some) => some.length > 0) ?? [];
    if (choices.length === 1) return { resource, flavor: choices[0] };
    throw invalid(
      `flavor: name the one for ${resource} in ${name}${choices.length > 0 ? `, among ${listed(choices, 10)}` : ''}.`,
    );
  }
}
