import { Problem } from '@/lib/model/common/problem';
import type { Notice } from '@/lib/model/common/schemas';
import { formatInstant } from '@/lib/model/common/typed-time';
import { stricterStop, type Switches } from '@/lib/model/vocabulary';
import { actionAt, switchesFor } from '@/lib/stops/resource/record';
import type { Located } from '@/lib/viewer/context';

/** The controller would only undo a change that lifts what an active stop asks for, so it is refused. */
export function checkStops({ cluster, source, queue }: Located, own: Switches, target: Switches): void {
  const now = cluster.clock.now();
  const inTheWay = cluster.stops.covering(queue).find((stop) => {
    const wanted = switchesFor(actionAt(stop, now), source.scheduler);
    const lowersStop = [own, wanted].every(({ stop }) => stricterStop(stop, target.stop) !== target.stop);
    return lowersStop || (own.closed && wanted.closed && !target.closed);
  });
  if (!inTheWay) return;
  const { name, spec } = inTheWay;
  throw new Problem(
    'stopActive',
    `The stop ${name} ("${spec.reason}") keeps this queue stopped ${spec.end ? `until ${spec.end}` : 'until it is ended'}. End the stop, which puts the queue back as it was.`,
    { stop: name },
  );
}

/** An action that finds the queue stopped by a timed stop changes nothing, and so does not outlast that stop. */
export function endsWithStopWarning({ cluster, queue }: Located, action: string): Notice[] {
  const ends = cluster.stops
    .covering(queue)
    .filter((stop) => actionAt(stop, cluster.clock.now()) === action)
    .map(({ spec }) => Date.parse(spec.end ?? ''));
  const last = Math.max(...ends);
  if (!Number.isFinite(last)) return [];
  const message = `A stop keeps it so only until ${formatInstant(last, 'UTC')}. For longer, extend that stop, or give this ${action} times of its own.`;
  return [{ code: 'endsWithStop', message }];
}
