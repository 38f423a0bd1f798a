import { formatDuration } from '@/lib/client/format';
import type { Queue } from '@/lib/model/queues/queue';
import type { RequestableAction } from '@/lib/model/vocabulary';
import type { Api } from '../backend/api';
import { liveQueues } from '../backend/live-queues';
import { detailOf } from '../commands/get';
import { Failure } from '../failure';
import { blockerLines } from '../output/queue-detail';
import { note, progress } from '../output/terminal';
import { referenceTo } from '../queue-names';

/** These actions finish only when the queue's work is gone. */
export type LastingAction = 'close' | 'drain' | 'delete';

export function isLasting(action: RequestableAction): action is LastingAction {
  return action === 'close' || action === 'drain' || action === 'delete';
}

/** Whether what the action asks for is set on the queue. A delete may begin with a close. */
export function isSwitched(action: LastingAction, { own, state }: Queue): boolean {
  return action === 'drain' ? own.stop === 'drain' : own.closed || state === 'deleting';
}

function hasEnded(action: LastingAction, { state, own, counts, countsScope }: Queue): boolean {
  if (action !== 'close') return action === 'drain' && own.stop === 'drain' && state === 'drained';
  // A queue that is also held or drained shows that state, and never `closed`.
  const empty =
    countsScope === 'all' && counts !== null && counts.pending + counts.reserved + counts.admitted === 0;
  return own.closed && (state === 'closed' || (empty && (state === 'held' || state === 'drained')));
}

// The replica that streams may be a moment behind the one that acted.
const LAG_MS = 5_000;
const SHOWN_STALLS = 5;

async function stallLines(api: Api, queue: Queue): Promise<string[]> {
  const { progress: now, blockers = [] } = await detailOf(api, queue).catch(() => ({
    ...queue,
    blockers: [],
  }));
  return [
    `${referenceTo(queue.id)} is ${queue.state}${now ? `: ${now.message}` : ''}`,
    ...blockerLines(blockers),
  ];
}

export interface Followed {
  /** As last seen. Undefined once it is gone. */
  queue: Queue | undefined;
  failure?: Failure;
}

/** Waits until each queue is closed, drained or gone, or until `deadline` aborts. The answer is by UID. */
export async function followToEnd(
  api: Api,
  action: LastingAction,
  queues: Queue[],
  deadline: AbortSignal,
): Promise<Map<string, Followed>> {
  const startedAt = Date.now();
  const ends = new Map<string, Followed>();
  const waiting = new Map(queues.map((queue) => [queue.uid, queue]));
  const [switched, stalled] = [new Set<string>(), new Set<string>()];
  const end = (uid: string, queue: Queue | undefined, fault?: string): void => {
    ends.set(uid, { queue, failure: fault ? new Failure('refused', fault) : undefined });
    waiting.delete(uid);
  };
  const showProgress = (): void => {
    const [first] = waiting.values();
    const count = queues.length > 1 ? `${ends.size} of ${queues.length} done; ` : '';
    const words = first && `${referenceTo(first.id)}: ${first.progress?.message ?? first.state}`;
    progress(words && `${formatDuration(Date.now() - startedAt)}  ${count}${words}`);
  };
  const ticker = setInterval(showProgress, 1000);

  try {
    for await (const { queues: rows, sources } of liveQueues(api, deadline)) {
      const byUid = new Map(rows.map((row) => [row.uid, row]));
      for (const [uid, { cluster, scheduler }] of waiting) {
        const source = sources.find((one) => one.cluster === cluster && one.scheduler === scheduler);
        const row = byUid.get(uid);
        // A queue that is missing from a list that cannot be read is not gone.
        if (!row && source?.status !== 'live') continue;
        if (!row) end(uid, undefined, action === 'delete' ? undefined : 'It was deleted meanwhile.');
        else if (hasEnded(action, row)) end(uid, row);
        else if (
          !isSwitched(action, row) &&
          !row.requested &&
          (switched.has(uid) || Date.now() - startedAt > LAG_MS)
        )
          end(uid, row, `The ${action} was undone meanwhile: the queue is ${row.state}.`);
        else waiting.set(uid, row);
        if (row && isSwitched(action, row)) switched.add(uid);
        if (row?.progress?.stalled && !stalled.has(uid) && stalled.add(uid).size <= SHOWN_STALLS)
          note('warning: This will not finish by itself.', ...(await stallLines(api, row)));
      }
      if (waiting.size === 0) break;
      showProgress();
    }
  } finally {
    clearInterval(ticker);
    progress();
  }
  for (const [index, queue] of [...waiting.values()].entries()) {
    const details = index < SHOWN_STALLS ? await stallLines(api, queue) : [];
    ends.set(queue.uid, { queue, failure: timedOut(action, details) });
  }
  return ends;
}

export function timedOut(action: string, details: string[] = []): Failure {
  return new Failure('timedOut', `Timed out waiting. The ${action} goes on.`, details);
}
