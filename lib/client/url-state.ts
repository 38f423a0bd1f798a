import { type ReadonlyURLSearchParams, useSearchParams } from 'next/navigation';

/** An empty value removes its parameter. */
export type UrlChanges = Record<string, string | undefined>;

/** Next follows the History API, so this needs no request and keeps the URL prefix. Back undoes a `push`. */
function updateUrl(changes: UrlChanges, how: 'replace' | 'push' = 'replace'): void {
  const url = new URL(window.location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  window.history[`${how}State`](null, '', url);
}

/** Search, filters, sort and tabs live in the URL, so that every view is a link. */
export function useUrlState(): [ReadonlyURLSearchParams, typeof updateUrl] {
  return [useSearchParams(), updateUrl];
}

export function listParameter(parameters: URLSearchParams, name: string): string[] {
  return parameters.get(name)?.split(',').filter(Boolean) ?? [];
}
