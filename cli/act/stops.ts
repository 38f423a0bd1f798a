// A timed action is a QueueStop, which a controller carries out.

import { pause, systemClock } from '@/lib/model/common/clock';
import type { Queue } from '@/lib/model/queues/queue';
import type { QueueStop } from '@/lib/model/stops/stop';
import { isTrouble } from '@/lib/model/stops/vocabulary';
import type { RequestableAction } from '@/lib/model/vocabulary';
import { type Api, segment } from '../backend/api';
import { Failure } from '../failure';
import { note, progress } from '../output/terminal';
import { listQueues } from '../select';
import { isLasting, isSwitched, timedOut } from './follow';
import { POLL_MS } from './request';

// A running controller answers well within this.
const ANSWER_MS = 3_000;
/** Without `--wait`. It outlasts the Lease of a server that has died. */
export const TAKE_EFFECT_MS = 60_000;

/**
 * Polls a stop until `settled`, or until `deadline` aborts. With no server, and no controller that answers,
 * this process runs the controller itself until it exits.
 */
export async function awaitStop(
  api: Api,
  { name, cluster }: { name: string; cluster: string | undefined },
  settled: (stop: QueueStop) => boolean | Promise<boolean>,
  deadline: AbortSignal,
): Promise<QueueStop> {
  const { standalone } = api.backend;
  const record = (): string => JSON.stringify(standalone?.cluster.stops.get(name)?.status);
  const [startedAt, untouched] = [Date.now(), record()];
  let standsIn = false;
  for (;;) {
    const { stop } = await api.get<{ stop: QueueStop }>(`stops/${segment(name)}`, { cluster });
    if ((await settled(stop)) || deadline.aborted) return stop;
    if (standalone && !standsIn && Date.now() - startedAt > ANSWER_MS && record() === untouched) {
      note('warning: No Sluice server answers in this cluster, so this command does what is due now.');
      standalone.startController();
      standsIn = true;
    }
    progress(`Waiting for the stop ${name}…`);
    await pause(systemClock, POLL_MS, api.signal);
  }
}

/** Waits until the stop has set each queue's switch. Gives the failures, by queue id. */
export async function awaitStopping(
  api: Api,
  name: string,
  action: RequestableAction,
  queues: Queue[],
  deadline: AbortSignal,
): Promise<Map<string, Failure>> {
  let failures = new Map<string, Failure>();
  const settled = async (stop: QueueStop): Promise<boolean> => {
    const rows = isLasting(action) ? (await listQueues(api)).queues : [];
    const entries = new Map(stop.queues.map((entry) => [entry.id, entry]));
    const failureOf = ({ id, uid }: Queue): Failure | undefined => {
      const { result, message } = entries.get(id) ?? {};
      const row = rows.find((one) => one.uid === uid);
      if (result === 'InEffect' || result === 'Deleted') return undefined;
      if (result === 'Stopping' && isLasting(action) && row && isSwitched(action, row) && !row.requested)
        return undefined;
      if (isTrouble(result))
        return new Failure('refused', `The stop ${name} has not taken effect. ${message ?? result}`);
      if (stop.phase === 'Ended' || stop.phase === 'Missed')
        return new Failure('refused', `The stop ${name} ended before it was seen to take effect.`);
      return timedOut(`stop ${name}`, message ? [message] : []);
    };
    failures = new Map(
      queues.flatMap((queue) => [failureOf(queue) ?? []].flat().map((one) => [queue.id, one])),
    );
    return [...failures.values()].every(({ kind }) => kind !== 'timedOut');
  };
  await awaitStop(api, { name, cluster: queues[0]?.cluster }, settled, deadline);
  return failures;
}
