import type { Outcome } from '@/lib/model/action';
import { Problem } from '@/lib/model/problem';
import { sameSwitches } from '@/lib/model/vocabulary';
import type { Prepared } from './prepare';

/** `done`, `waiting`, or why it will never be done. */
export function verdictOn({ located, intent, plan }: Prepared): 'done' | 'waiting' | Problem {
  const { source } = located;
  const queue = source.store.queue(located.queue.id);
  const gone = queue?.uid !== located.queue.uid;
  if (intent.action === 'delete') return gone ? 'done' : 'waiting';
  // A drain hurries a delete that waits for work.
  if (gone && located.queue.deletingSince) return 'done';
  if (!queue || gone) return new Problem('replaced', 'The queue was deleted or replaced meanwhile.');
  const { own, stoppedBy } = source.standing(queue);
  // Hold and Close each have their own switch, and do not mind the other.
  const mine = { hold: { ...own, stop: plan.target.stop }, close: { ...own, closed: plan.target.closed } };
  const wanted = intent.action === 'hold' || intent.action === 'close' ? mine[intent.action] : plan.target;
  if (!sameSwitches(own, wanted)) {
    return new Problem(
      'changed',
      `The ${intent.action} was overtaken by another change${stoppedBy?.by ? `, by ${stoppedBy.by}` : ''}.`,
    );
  }
  return source.driver.hasActed(queue, intent.action, plan.target) ? 'done' : 'waiting';
}

/** Waits until the controller has acted, or the time has run out. */
export async function follow(
  prepared: Prepared,
  timeoutMs: number,
  signal: AbortSignal | undefined,
): Promise<Outcome> {
  await prepared.located.cluster.until(() => verdictOn(prepared) !== 'waiting', timeoutMs, signal);
  const verdict = verdictOn(prepared);
  if (verdict instanceof Problem) throw verdict;
  return verdict === 'done' ? 'done' : 'accepted';
}
