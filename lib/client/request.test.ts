import { afterEach, expect, it, vi } from 'vitest';
import { Problem, type ProblemCode } from '@/lib/model/common/problem';
import { requestJson } from './request';

afterEach(() => void vi.useRealTimers().unstubAllGlobals());

async function postThrough(...codes: ProblemCode[]) {
  const answers = codes.map((code) => new Problem(code, code).toDocument());
  const fetch = vi.fn(async () => {
    const problem = answers.shift();
    return Response.json(problem ?? 'done', { status: problem?.status ?? 200 });
  });
  vi.stubGlobal('fetch', fetch).useFakeTimers();
  const outcome = requestJson('/api', { body: {} }).catch((error: Error) => error.message);
  await vi.runAllTimersAsync();
  return [await outcome, fetch.mock.calls.length];
}

it('sends a request again while its session is being renewed, but not for ever', async () => {
  expect(await postThrough('sessionRenewing', 'sessionRenewing')).toEqual(['done', 3]);
  expect(await postThrough(...Array<ProblemCode>(99).fill('sessionRenewing'))).toEqual([
    'sessionRenewing',
    30,
  ]);
});

it('sends no other failed request again', async () => {
  expect(await postThrough('notReady')).toEqual(['notReady', 1]);
});
