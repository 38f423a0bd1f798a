import { useMemo, useRef } from 'react';
import { readFilter } from './queue-filter';
import { foldableKeys, type TreeNode } from './queue-tree';
import { listParameter, type UrlChanges, useUrlState } from './url-state';

// A thousand folded rows would not fit in a URL, so this stands for all of them, and the others are exceptions.
const ALL = 'all';

/** The keys of the folded rows, from the items of the URL's `folded`. */
export function foldedKeys(items: string[], tree: TreeNode[]): Set<string> {
  const folded = new Set(items.includes(ALL) ? foldableKeys(tree) : []);
  for (const key of new Set(items)) if (key !== ALL && !folded.delete(key)) folded.add(key);
  return folded;
}

interface Folds {
  folded: ReadonlySet<string>;
  toggle: (key: string) => void;
  foldAll: (folded: boolean) => void;
  /** Each filter has folds of its own, so that a new search never starts with its result hidden. */
  changeFilter: (changes: UrlChanges) => void;
}

export function useFolds(tree: TreeNode[]): Folds {
  const [parameters, updateUrl] = useUrlState();
  const earlier = useRef(new Map<string, string | undefined>());
  // `parameters` follows the URL only at the next render, which a second click may come before.
  const current = (): URLSearchParams => new URLSearchParams(window.location.search);
  const scopeOf = (given: URLSearchParams): string => JSON.stringify(readFilter(given));
  return {
    folded: useMemo(() => foldedKeys(listParameter(parameters, 'folded'), tree), [parameters, tree]),
    toggle: (key) => {
      const items = new Set(listParameter(current(), 'folded'));
      if (!items.delete(key)) items.add(key);
      updateUrl({ folded: [...items].join(',') });
    },
    foldAll: (folded) => updateUrl({ folded: folded ? ALL : undefined }),
    changeFilter: (changes) => {
      const next = current();
      earlier.current.set(scopeOf(next), next.get('folded') ?? undefined);
      for (const [name, value = ''] of Object.entries(changes)) next.set(name, value);
      updateUrl({ ...changes, folded: earlier.current.get(scopeOf(next)) });
    },
  };
}
