import { ArrowRightLeft, ArrowUpDown, type LucideIcon, Pause, Play, Trash2 } from 'lucide-react';
import type { Effect, WorkAction } from '@/lib/model/vocabulary';

interface Wording {
  verb: string;
  ongoing: string;
  past: string;
  effect: string;
  icon: LucideIcon;
}

export const WORK_WORDING: Record<WorkAction, Wording> = {
  suspend: {
    verb: 'Suspend',
    ongoing: 'Suspending',
    past: 'Suspended',
    effect: 'Stop it, and keep it from starting',
    icon: Pause,
  },
  resume: {
    verb: 'Resume',
    ongoing: 'Resuming',
    past: 'Resumed',
    effect: 'Put suspended work back in line',
    icon: Play,
  },
  prioritize: {
    verb: 'Prioritize',
    ongoing: 'Prioritizing',
    past: 'Prioritized',
    effect: 'Raise or lower its priority',
    icon: ArrowUpDown,
  },
  move: {
    verb: 'Move',
    ongoing: 'Moving',
    past: 'Moved',
    effect: 'Send it to another queue',
    icon: ArrowRightLeft,
  },
  cancel: {
    verb: 'Cancel',
    ongoing: 'Cancelling',
    past: 'Cancelled',
    effect: 'Delete the job and its pods',
    icon: Trash2,
  },
};

/** Replaces the default descriptions, which are about queues. */
export const EFFECT_MEANINGS: Partial<Record<Effect, string>> = {
  evicted: 'Stopped, to start again when resumed',
  losesReservation: 'Give back their quota until resumed',
  frozen: 'Cannot start until resumed',
  waits: 'Stay in line',
  resumed: 'Back in line',
};
