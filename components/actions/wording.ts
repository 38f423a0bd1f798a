import { ArrowDownToLine, Ban, type LucideIcon, Pause, Play, Trash2, Undo2, Wrench } from 'lucide-react';
import type { Tone } from '@/components/ui/tone';
import type { Effect, RecordedAction } from '@/lib/model/vocabulary';

interface ActionWording {
  verb: string;
  ongoing: string;
  past: string;
  /** Shown with every button, because the two schedulers use these words differently. */
  effect: string;
  icon: LucideIcon;
}

export const ACTIONS: Record<RecordedAction, ActionWording> = {
  open: {
    verb: 'Open',
    ongoing: 'Opening',
    past: 'Opened',
    effect: 'Accept submissions and start work',
    icon: Play,
  },
  hold: {
    verb: 'Hold',
    ongoing: 'Holding',
    past: 'Held',
    effect: 'Start nothing new; running work goes on',
    icon: Pause,
  },
  close: { verb: 'Close', ongoing: 'Closing', past: 'Closed', effect: 'Refuse new submissions', icon: Ban },
  drain: {
    verb: 'Drain',
    ongoing: 'Draining',
    past: 'Drained',
    effect: 'Stop running work too',
    icon: ArrowDownToLine,
  },
  delete: {
    verb: 'Delete',
    ongoing: 'Deleting',
    past: 'Deleted',
    effect: 'Remove it from the cluster',
    icon: Trash2,
  },
  repair: {
    verb: 'Repair',
    ongoing: 'Repairing',
    past: 'Repaired',
    effect: 'Make it obey its controller again',
    icon: Wrench,
  },
  restore: {
    verb: 'Restore',
    ongoing: 'Restoring',
    past: 'Restored',
    effect: 'Put it back as it was',
    icon: Undo2,
  },
};

export const EFFECT_WORDING: Record<Effect, { label: string; meaning: string; tone: Tone }> = {
  lost: { label: 'Lost for good', meaning: 'Stopped, and cannot be resumed', tone: 'red' },
  cancelled: { label: 'Cancelled', meaning: 'Deleted, with their pods', tone: 'red' },
  stranded: { label: 'Stranded', meaning: 'Left with no queue to run in', tone: 'red' },
  evicted: { label: 'Evicted', meaning: 'Stopped, to start again when the queue opens', tone: 'red' },
  atRisk: { label: 'At risk', meaning: 'May be terminated as a result', tone: 'amber' },
  losesReservation: {
    label: 'Lose their reservation',
    meaning: 'Give back their quota and wait again',
    tone: 'amber',
  },
  frozen: { label: 'Frozen', meaning: 'Cannot start until the queue opens', tone: 'amber' },
  blocks: { label: 'In the way', meaning: 'Must end before this can finish', tone: 'amber' },
  waits: { label: 'Keep waiting', meaning: 'Stay in the queue', tone: 'grey' },
  keepsRunning: { label: 'Keep running', meaning: 'Not disturbed', tone: 'green' },
  resumed: { label: 'Resumed', meaning: 'Stopped by the drain, and started again', tone: 'green' },
  mayStart: { label: 'May start', meaning: 'As quota allows', tone: 'green' },
};

export const OUTCOME_UNKNOWN =
  'The API server has not answered. This updates as soon as the cluster shows what happened.';

export function couldNot(action: RecordedAction, subject: string): string {
  return `Could not ${ACTIONS[action].verb.toLowerCase()} ${subject}`;
}

/** The refusal of a busy delete ends by naming the API's field. The dialog shows those choices instead. */
export function withoutApiAdvice(detail: string): string {
  return detail.replace(/ [^.]* pass ifBusy .*$/, '');
}
