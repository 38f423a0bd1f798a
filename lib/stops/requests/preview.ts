// A stop's preview shows its most disruptive step.

import type { Viewer } from '@/lib/auth/viewer';
import type { Preview } from '@/lib/model/actions/action';
import { Problem } from '@/lib/model/common/problem';
import type { Notice } from '@/lib/model/common/schemas';
import { listed } from '@/lib/model/common/words';
import { OPEN, sameSwitches } from '@/lib/model/vocabulary';
import type { Intent } from '@/lib/schedulers/plan';
import { warnIf } from '@/lib/schedulers/shared/planning';
import type { StopSpec } from '@/lib/stops/resource/definition';
import { firstAction } from '@/lib/stops/resource/record';
import type { Located, ViewerContext } from '@/lib/viewer/context';

export function harshestIntent(spec: StopSpec, { reason, consent }: Intent): Intent {
  return {
    action: spec.drainAt ? 'drain' : firstAction(spec),
    reason,
    consent,
    ifBusy: 'refuse',
    forStop: true,
    afterBacklog: spec.then === 'Delete',
  };
}

/** Checks the steps that the preview does not plan. */
export function checkOtherSteps(
  { source, queue }: Located,
  spec: StopSpec,
  others: ReadonlySet<string>,
): void {
  const refusal = source.driver.actions.refusal(queue, spec.then === 'Delete' ? 'delete' : firstAction(spec));
  if (refusal && !refusal.redundant && !refusal.liftedBy?.every((id) => others.has(id)))
    throw new Problem('unavailable', refusal.reason);
}

export function stopWarnings(
  { cluster }: ViewerContext,
  viewer: Viewer,
  spec: StopSpec,
  targets: Located[],
): Notice[] {
  const stopped = targets.filter(
    ({ source, queue }) =>
      !sameSwitches(source.queueStatus(queue).own, OPEN) && cluster.stops.covering(queue).length === 0,
  );
  return [
    ...warnIf(
      viewer.clientFor(cluster) === cluster.client,
      'mustBeRunning',
      `Sluice runs on your own machine, and must be running ${spec.then === 'Delete' ? 'until the queue is empty' : 'at these times'} to act, unless one is installed in the cluster too.`,
    ),
    ...warnIf(
      spec.start ?? spec.drainAt,
      'countedNow',
      'The figures are for the work that is there now. The stop acts on whatever is there at its time.',
    ),
    ...warnIf(
      spec.end && stopped.length,
      'staysStopped',
      `Already stopped, and so still stopped when this ends: ${listed(stopped.map(({ queue }) => queue.name))}.`,
    ),
  ];
}

export function asStop(preview: Preview, spec: StopSpec, warnings: Notice[], summary: string): Preview {
  const deletes = spec.then === 'Delete';
  return {
    ...preview,
    summary: [
      spec.drainAt && 'Holds until the deadline, and then drains.',
      summary,
      deletes && 'Each queue is deleted once it is empty.',
    ]
      .filter(Boolean)
      .join(' '),
    destructive: preview.destructive || deletes,
    warnings: [...warnings, ...preview.warnings],
  };
}
