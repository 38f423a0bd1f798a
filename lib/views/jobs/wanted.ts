// What a search asks for, from the words that kubectl would take.

import { parseApiVersion } from '@/lib/kube/types';
import { searchWords } from '@/lib/model/common/words';
import { SEARCH_RULES } from '@/lib/schedulers';
import { adaptersNamed } from '@/lib/schedulers/shared/owners';
import type { OwnerAdapter } from '@/lib/schedulers/shared/owners/adapter';

/** A workload's own kind has no `apiVersion`. */
export interface Named {
  apiVersion?: string | undefined;
  kind: string;
  name: string;
}

export interface Wanted {
  /** Matches a whole name, rather than words. */
  exact: boolean;
  /** The name to ask the API server for. */
  name: string | undefined;
  /** What occurs in the names of a match's pods, or in their namespace. */
  fragments: string[];
  /** The kinds to read. All, if undefined. */
  kinds: OwnerAdapter[] | undefined;
  namespaces: string[] | undefined;
  matches(named: Named, namespace: string): boolean;
}

// Controllers truncate a long name before they add a suffix.
const KEPT_OF_NAME = 40;

/** `job.batch` is also the start of `job.batch.volcano.sh`, and kubectl takes the whole match. */
function kindsNamed(word: string): OwnerAdapter[] {
  const all = adaptersNamed(word);
  const whole = all.filter(({ group }) => word.endsWith(`.${group}`));
  return whole.length > 0 ? whole : all;
}

function kindTest(word: string): (named: Named) => boolean {
  const known = kindsNamed(word);
  const [bare = '', ...suffix] = word.split('.');
  const isShortFor = (kind: string): boolean =>
    [...SEARCH_RULES.values()].some(
      ({ shortNames }) => Object.hasOwn(shortNames, kind) && shortNames[kind]?.includes(bare),
    );
  return ({ apiVersion, kind }) => {
    const group = apiVersion && parseApiVersion(apiVersion).group;
    if (known.some((one) => one.kind === kind && (group ?? one.group) === one.group)) return true;
    const singular = kind.toLowerCase();
    const forms = [singular, `${singular}s`, `${singular}es`, singular.replace(/y$/, 'ies')];
    const ending = suffix.filter((part) => !/^v\d/.test(part)).join('.');
    const inGroup = !group || !ending || (known.length === 0 && group.startsWith(ending));
    return inGroup && (forms.includes(bare) || isShortFor(kind));
  };
}

function narrowed(asked: string[] | undefined, namespace: string | undefined): string[] | undefined {
  return namespace === undefined ? asked : [namespace].filter((one) => asked?.includes(one) ?? true);
}

/** The ways to read `[KIND/][NAMESPACE/]NAME`, the likeliest first: `jobs` can be a kind or a namespace. */
export function wantedByName(text: string, asked: string[] | undefined): Wanted[] {
  const [name = '', ...before] = text.toLowerCase().split('/').toReversed();
  const reading = (kind: string | undefined, namespace: string | undefined): Wanted => {
    const namespaces = narrowed(asked, namespace);
    const isOfKind = kind === undefined ? undefined : kindTest(kind);
    return {
      exact: true,
      name,
      fragments: [name.slice(0, KEPT_OF_NAME)],
      kinds: kind === undefined ? undefined : kindsNamed(kind),
      namespaces,
      matches: (named, where) =>
        named.name === name && (namespaces?.includes(where) ?? true) && (isOfKind?.(named) ?? true),
    };
  };
  if (!name || before.length > 2) return [];
  const [near, far] = before;
  if (near === undefined) return [reading(undefined, undefined)];
  const readings = [reading(far, near), reading(near, far)];
  const nearIsKind = kindsNamed(near).length > 0 && kindsNamed(far ?? '').length === 0;
  return nearIsKind ? readings.reverse() : readings;
}

/** As the list of workloads takes `q`: every word occurs in the name, the namespace or the kind. */
export function wantedByWords(text: string, namespaces: string[] | undefined): Wanted[] {
  const words = searchWords(text);
  const tests = words.map((word): Wanted['matches'] => {
    const [type = '', start] = word.split('/');
    const isOfKind = kindTest(type);
    return (named, namespace) =>
      `${named.kind.toLowerCase()}/${namespace}/${named.name}`.includes(word) ||
      (start !== undefined && isOfKind(named) && named.name.startsWith(start));
  });
  const fragments = words.map((word) => word.slice(word.lastIndexOf('/') + 1));
  const matches: Wanted['matches'] = (named, namespace) => tests.every((test) => test(named, namespace));
  return words.length > 0
    ? [{ exact: false, name: fragments.at(-1), fragments, kinds: undefined, namespaces, matches }]
    : [];
}
