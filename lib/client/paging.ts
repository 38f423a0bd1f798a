import { useState } from 'react';
import { useUrlState } from './url-state';

export interface Paging {
  cursor: string | undefined;
  /** Unknown on a later page that was reached by a link. */
  page: number | undefined;
  forward: (cursor: string) => void;
  /** To the page before, or to the first where that is not known. */
  back: () => void;
}

/** The page is the URL's `cursor`, which a change of filter must remove. Earlier cursors are kept in memory. */
export function usePaging(): Paging {
  const [parameters, updateUrl] = useUrlState();
  const cursor = parameters.get('cursor') ?? undefined;
  const [trail, setTrail] = useState<(string | undefined)[]>([]);
  const place = cursor ? trail.indexOf(cursor) : 0;
  const earlier = trail.slice(0, Math.max(0, place));
  return {
    cursor,
    page: (earlier.length > 0 ? earlier[0] : cursor) === undefined ? place + 1 : undefined,
    forward: (next) => {
      setTrail([...earlier, cursor, next]);
      updateUrl({ cursor: next });
    },
    back: () => updateUrl({ cursor: earlier.at(-1) }),
  };
}
