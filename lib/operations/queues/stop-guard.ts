import { Problem } from '@/lib/model/common/problem';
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
