// What a change to a schedule would do. Its cost is that of its next window.

import type { Viewer } from '@/lib/auth/viewer';
import { shellQuote } from '@/lib/kube/kubectl';
import type { Preview } from '@/lib/model/actions/action';
import type { BatchResult } from '@/lib/model/actions/batch';
import { Problem } from '@/lib/model/common/problem';
import type { Notice } from '@/lib/model/common/schemas';
import { someWindows, spanAt, type WindowSpan } from '@/lib/model/stops/repeat';
import type { Engine } from '@/lib/operations/engine';
import { costOf, impactOf } from '@/lib/operations/impact';
import { createCommand } from '@/lib/operations/kubectl';
import { intentOf } from '@/lib/operations/queues/request';
import { warnIf } from '@/lib/schedulers/shared/planning';
import { firstAction } from '@/lib/stops/resource/record';
import { SCHEDULES_RESOURCE, type ScheduleSpec } from '@/lib/stops/resource/schedule-definition';
import { scheduleManifest, type ScheduleRecord, stopSpecOf } from '@/lib/stops/resource/schedule-record';
import { mergePatch } from '@/lib/stops/resource/schedule-store';
import type { ViewerContext } from '@/lib/viewer/context';
import { queueIdsOf, seesQueueId } from '../describe';
import { inUtc } from '../history/events';
import { planStop } from '../requests/create';
import { isPending, isUnderWay, stopsOfSchedule, type WindowStop } from './windows';

export interface Asker {
  engine: Engine;
  context: ViewerContext;
  viewer: Viewer;
  via: string;
}

export type SchedulePreview = Preview & { results: BatchResult[] };

const TYPE = `${SCHEDULES_RESOURCE.plural}.${SCHEDULES_RESOURCE.group}`;
// Enough for a week of daily windows.
const OVERLAPS_SOUGHT = 8;

export function commandFor(
  name: string,
  before: ScheduleSpec | undefined,
  after: ScheduleSpec | undefined,
): string {
  if (!after) return `kubectl delete ${TYPE} ${name}`;
  if (!before) return createCommand(scheduleManifest({ name }, after));
  return `kubectl patch ${TYPE} ${name} --type merge -p ${shellQuote(JSON.stringify({ spec: mergePatch(before, after) }))}`;
}

function ownStops(
  { context: { cluster } }: Asker,
  held: ScheduleRecord | undefined,
): { next?: WindowStop | undefined; active: WindowStop[] } {
  const now = cluster.clock.now();
  const own = held ? stopsOfSchedule(cluster.stops.all(), held) : [];
  return {
    next: own.find((stop) => isPending(stop, now)),
    active: own.filter((stop) => isUnderWay(stop, now)),
  };
}

function changeWarnings(asker: Asker, held: ScheduleRecord | undefined, deletes: boolean): Notice[] {
  const { next, active } = ownStops(asker, held);
  return [
    ...warnIf(
      next && (next.generation ?? 1) > 1 && !deletes,
      'movedWindowLost',
      'The times of the next window were changed by hand. That change is lost.',
    ),
    ...warnIf(
      active.length && !deletes,
      'windowGoesOn',
      `The window that is under way goes on as it is. To end it now, end the stop ${active.at(-1)?.name}.`,
    ),
    ...warnIf(
      held?.gitOps,
      'gitOpsOwned',
      'A GitOps tool owns this schedule, and its next sync may undo this. Change it in Git too.',
    ),
  ];
}

function repeatWarnings(spec: ScheduleSpec, windows: WindowSpan[], now: number, underWay: boolean): Notice[] {
  const [begun] = someWindows(spec, { after: now - spanAt(spec, 0).end, before: now + 1, most: 1 });
  return [
    ...warnIf(
      windows.some(({ start }, index) => start < (windows[index - 1]?.end ?? 0)),
      'windowsOverlap',
      'A window lasts into the next, so the queues do not open between them.',
    ),
    ...warnIf(
      begun && !underWay && !spec.suspend,
      'startsWithNext',
      'By this schedule a window would be under way now. It is left out, and the first is the next one.',
    ),
  ];
}

/** Checks the rights as for a stop, and `agreed` against the harm. Without `held`, the schedule is new. */
export async function previewWindows(
  asker: Asker,
  spec: ScheduleSpec,
  held: ScheduleRecord | undefined,
  agreed: string | undefined,
): Promise<SchedulePreview> {
  const { engine, context, viewer, via } = asker;
  const { template } = spec;
  const now = context.cluster.clock.now();
  const windows = someWindows(spec, { after: now, most: OVERLAPS_SOUGHT });
  const times = stopSpecOf(spec, windows[0] ?? spanAt(spec, now));
  const intent = intentOf(firstAction(template), template);
  const items = queueIdsOf(context.cluster, template)
    .filter((id) => template.queues?.includes(id) || seesQueueId(context, id))
    .map((id) => ({ context, viewer, id, intent, via }));
  const { next, active } = ownStops(asker, held);
  const targets = { context, viewer, items, selector: template.selector };
  const { preview, results } = await planStop(engine, targets, times, { agreed, stored: next?.uid });
  // Unlike a single stop, a schedule would go on failing on such a queue. One that it has already may stay.
  const refused =
    results.find(
      ({ id, problem }) =>
        problem && template.queues?.includes(id) && !held?.spec.template.queues?.includes(id),
    ) ?? (results.every(({ problem }) => problem) && !template.selector ? results[0] : undefined);
  if (refused?.problem)
    throw new Problem(
      refused.problem.code as Problem['code'],
      `${results.length > 1 ? `${refused.id}: ` : ''}${refused.problem.detail}`,
    );
  return {
    ...preview,
    results,
    summary: `In each window: ${preview.summary}`,
    warnings: [
      ...repeatWarnings(spec, windows, now, active.length > 0),
      ...changeWarnings(asker, held, false),
      ...preview.warnings,
    ],
  };
}

/** For a suspension or a delete, which stop no work. */
export function previewRelease(asker: Asker, held: ScheduleRecord, deletes: boolean): SchedulePreview {
  const { next, active } = ownStops(asker, held);
  const summary = [
    deletes ? 'Deletes the schedule and its stops.' : 'No window starts until the schedule is resumed.',
    next && `The window of ${inUtc(next.spec.start ?? '')} is called off.`,
    deletes &&
      active.length > 0 &&
      'The window that is under way ends now, and its queues go back to how they were.',
  ];
  return {
    ...costOf([], 0),
    impact: impactOf([]),
    plan: '',
    summary: summary.filter(Boolean).join(' '),
    followers: [],
    offers: [],
    warnings: changeWarnings(asker, held, deletes),
    commands: [],
    results: [],
  };
}
