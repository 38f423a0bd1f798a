// A stop's preview shows its most disruptive step.

import type { Viewer } from '@/lib/auth/viewer';
import type { Preview } from '@/lib/model/actions/action';
import { remembered } from '@/lib/model/common/intern';
import { Problem } from '@/lib/model/common/problem';
import type { Notice } from '@/lib/model/common/schemas';
import { formatInstant } from '@/lib/model/common/typed-time';
import { listed, plural } from '@/lib/model/common/words';
import { OPEN, sameSwitches } from '@/lib/model/vocabulary';
import type { Intent } from '@/lib/schedulers/plan';
import { warnIf } from '@/lib/schedulers/shared/planning';
import type { StopSpec } from '@/lib/stops/resource/definition';
import { firstAction, isOver } from '@/lib/stops/resource/record';
import type { Located, ViewerContext } from '@/lib/viewer/context';
import { stuckBacklog } from '../backlog';
import { endOfWindows } from '../windows';

const OVERLAPS_TOLD = 5;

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

function untilWhen(end: number): string {
  return end < Infinity ? `until ${formatInstant(end, 'UTC')}` : 'until someone ends it';
}

/** How the other stops on these queues and this one, which may be `stored` already, change each other's ends. */
function overlapWarnings(spec: StopSpec, targets: Located[], stored: string | undefined): Notice[] {
  const found = new Map<string, { code: string; names: string[] }>();
  for (const { cluster, queue } of spec.then === 'Delete' ? [] : targets) {
    const now = cluster.clock.now();
    const others = cluster.stops
      .covering(queue)
      .filter((stop) => stop.uid !== stored && !isOver(stop, now))
      .map((stop) => stop.spec);
    const start = Math.max(now, Date.parse(spec.start ?? '') || now);
    const end = spec.end ? Date.parse(spec.end) : Infinity;
    // From just before the start, to find a window that ends as this one begins.
    const without = endOfWindows(others, start > now ? start - 1 : start);
    const together = endOfWindows([...others, spec], start);
    const overlaps = start > now ? without >= start : without > start;
    const note = (code: string, text: string): void =>
      void remembered(found, text, () => ({ code, names: [] as string[] })).names.push(queue.name);
    if (overlaps && together > without)
      note(
        'prolongsStop',
        `Another stop lasts ${untilWhen(without)}. This one prolongs that ${untilWhen(together)}`,
      );
    else if (together > end)
      note('outlastedByStop', `Another stop outlasts this one, ${untilWhen(together)}`);
  }
  return [...found]
    .slice(0, OVERLAPS_TOLD)
    .map(([text, { code, names }]) => ({ code, message: `${text}: ${listed(names)}.` }));
}

/** `stored` is the UID of the stop, if it exists already. */
export function stopWarnings(
  { cluster }: ViewerContext,
  viewer: Viewer,
  spec: StopSpec,
  targets: Located[],
  stored?: string,
): Notice[] {
  const stuck = spec.then === 'Delete' ? targets.reduce((sum, one) => sum + stuckBacklog(one), 0) : 0;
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
    ...overlapWarnings(spec, targets, stored),
    ...warnIf(
      stuck,
      'backlogCannotRun',
      `The work cannot all finish, because the queue starts nothing: ${plural(stuck, 'workload')} waiting. The delete would wait until that work is cancelled. To let it run, open the queue first.`,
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
