// The one rule for the end of a change. It is done only when the watch shows its effect.

import type { Cluster } from '@/lib/cluster/cluster';
import type { Problem } from '@/lib/model/common/problem';

/** A problem says why it will never be done, as when another change has overtaken it. */
export type Verdict = 'done' | 'waiting' | Problem;

/** A change that is still awaited is `accepted`, which is never success by itself. */
export function outcomeOf(verdict: Verdict): 'done' | 'accepted' {
  if (typeof verdict !== 'string') throw verdict;
  return verdict === 'done' ? 'done' : 'accepted';
}

/** Waits for a verdict, or until the time has run out. */
export async function follow(
  cluster: Pick<Cluster, 'until'>,
  verdict: () => Verdict,
  timeoutMs: number,
  signal: AbortSignal | undefined,
): Promise<Verdict> {
  await cluster.until(() => verdict() !== 'waiting', timeoutMs, signal);
  return verdict();
}
