import { CalendarCheck, CalendarClock, CalendarX, Gauge, Layers, Plus, Undo2 } from 'lucide-react';
import type { ActionResult } from '@/lib/model/actions/result';
import { ACTIONS } from '@/components/actions/wording';
import type { Tone } from '@/components/ui/tone';
import { WORK_WORDING } from '@/components/workloads/actions/wording';
import type { ActionSummary } from '@/lib/model/actions/action-record';
import { queueLabel } from '@/lib/model/queues/queue-id';

const STOP_WORDING = {
  moveStop: { verb: 'Retime', icon: CalendarClock },
  callOffStop: { verb: 'Call off', icon: CalendarX },
  endStop: { verb: 'End stop', icon: CalendarCheck },
  overlapStop: { verb: 'Overlap', icon: Layers },
};

const QUOTA_WORDING = {
  changeQuota: { verb: 'Quota', icon: Gauge },
  restoreQuota: { verb: 'Put back', icon: Undo2 },
  createQueue: { verb: 'Create', icon: Plus },
};

export const LOGGED_WORDING = { ...ACTIONS, ...WORK_WORDING, ...STOP_WORDING, ...QUOTA_WORDING };

/** "Drain research", or "Cancel 12 workloads". */
export function titleOf({ action, queue, workloads, stop, stopEvent, quota }: ActionSummary): string {
  if (stopEvent) return `${LOGGED_WORDING[action].verb} ${stop}`;
  return (workloads ?? quota)?.summary ?? `${LOGGED_WORDING[action].verb} ${queueLabel(queue)}`;
}

/** By a record's `via`. */
export const ROUTES_IN: Record<string, string> = {
  ui: 'Console',
  cli: 'CLI',
  api: 'API',
  stop: 'Stop',
  timer: 'Timed change',
  outside: 'Outside Sluice',
};

export const PHASES: Record<ActionSummary['phase'], { label: string; tone: Tone }> = {
  running: { label: 'Running', tone: 'blue' },
  done: { label: 'Done', tone: 'green' },
  failed: { label: 'Failed', tone: 'red' },
  interrupted: { label: 'Interrupted', tone: 'red' },
};

export const RESULTS: Record<ActionResult, { label: string; tone: Tone }> = {
  ...PHASES,
  unknown: { label: 'Not known', tone: 'amber' },
  overtaken: { label: 'Overtaken', tone: 'amber' },
};
