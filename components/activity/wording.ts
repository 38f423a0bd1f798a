import type { Tone } from '@/components/ui/tone';
import type { ActionSummary } from '@/lib/model/action-record';

/** By a record's `via`. */
export const ROUTES_IN: Record<string, string> = {
  ui: 'Console',
  cli: 'CLI',
  api: 'API',
  stop: 'Stop',
  outside: 'Outside Sluice',
};

export const PHASES: Record<ActionSummary['phase'], { label: string; tone: Tone }> = {
  running: { label: 'Running', tone: 'blue' },
  done: { label: 'Done', tone: 'green' },
  failed: { label: 'Failed', tone: 'red' },
  interrupted: { label: 'Interrupted', tone: 'red' },
};
