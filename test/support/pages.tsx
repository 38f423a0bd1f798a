// Renders a page in a component test, with given answers in place of Sluice's API.

import { configure, render } from '@testing-library/react';
import {
  PathnameContext,
  SearchParamsContext,
} from 'next/dist/shared/lib/hooks-client-context.shared-runtime';
import type { ReactNode } from 'react';
import { onTestFinished, vi } from 'vitest';
import { Providers } from '@/components/shell/providers';
import { Problem } from '@/lib/model/common/problem';

// Only to end a hang: the default of a second is too short for a busy machine.
configure({ asyncUtilTimeout: 30_000 });

/** By the path below /api/v1/. A path without an answer stays pending. */
export type Answers = Record<string, object | ((query: URLSearchParams) => object)>;

export function renderPage(page: ReactNode, address: string, answers: Answers) {
  history.replaceState(null, '', address);
  vi.stubGlobal('fetch', async (url: string) => {
    const { pathname, searchParams } = new URL(url, location.href);
    const given = answers[pathname.replace('/api/v1/', '')];
    const answer: object | undefined = typeof given === 'function' ? given(searchParams) : given;
    if (answer instanceof Problem)
      return Response.json(answer.toDocument(), { status: answer.toDocument().status });
    return answer ? Response.json(answer) : new Promise(() => {});
  });
  const atAddress = () => (
    <PathnameContext value={location.pathname}>
      <SearchParamsContext value={new URLSearchParams(location.search)}>
        <Providers>{page}</Providers>
      </SearchParamsContext>
    </PathnameContext>
  );
  const view = render(atAddress());
  // As Next's router does.
  for (const method of ['pushState', 'replaceState'] as const) {
    const change = history[method].bind(history);
    vi.spyOn(history, method).mockImplementation((...given) => {
      change(...given);
      view.rerender(atAddress());
    });
  }
  onTestFinished(() => void vi.unstubAllGlobals().restoreAllMocks());
  return view;
}
