// A stop's preview is that of its harshest step.

import type { Viewer } from '@/lib/auth/viewer';
import { firstAction } from '@/lib/cluster/queue-stop';
import type { StopSpec } from '@/lib/cluster/queue-stop-definition';
import type { Preview } from '@/lib/model/action';
import type { Notice } from '@/lib/model/common';
import { Problem } from '@/lib/model/problem';
import { OPEN, sameSwitches } from '@/lib/model/vocabulary';
import { listed } from '@/lib/model/words';
import type { Intent } from '@/lib/schedulers/plan';
import { warnIf } from '@/lib/schedulers/shared/planning';
import type { Lens, Located } from '@/lib/views/lens';

export function harshestIntent(spec: StopSpec, { reason, consent }: Intent): Intent {
  return {
    action: spec.drainAt ? 'drain' : firstAction(spec),
    reason,
    consent,
    ifBusy: 'refuse',
    forStop: true,
  };
}

/** The steps that the preview does not plan. */
export function checkOtherSteps(
  { source, queue }: Located,
  spec: StopSpec,
  others: ReadonlySet<string>,
): void {
  const refusal = source.driver.refusal(queue, spec.then === 'Delete' ? 'delete' : firstAction(spec));
  if (refusal && !refusal.redundant && !refusal.liftedBy?.every((id) => others.has(id)))
    throw new Problem('unavailable', refusal.reason);
}

export function stopWarnings(
  { cluster }: Lens,
  viewer: Viewer,
  spec: StopSpec,
  targets: Located[],
): Notice[] {
  const stopped = targets.filter(
    ({ source, queue }) =>
      !sameSwitches(source.standing(queue).own, OPEN) && cluster.stops.covering(queue).length === 0,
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
