import type { ReactNode } from 'react';
import { ACTIONS } from '@/components/actions/wording';
import { Badge } from '@/components/ui/badge';
import type { Tone } from '@/components/ui/tone';
import { capitalize } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import type { QueueState } from '@/lib/model/vocabulary';

/** Blue is a transition, and red is only for faults. */
export const STATE_TONES: Record<QueueState, Tone> = {
  open: 'green',
  held: 'amber',
  closing: 'blue',
  closed: 'grey',
  draining: 'blue',
  drained: 'violet',
  deleting: 'blue',
  inactive: 'red',
  unknown: 'grey',
};

/** A request that the watch has not yet confirmed reads as under way, never as its result. */
export function QueueStateBadge({
  queue: { state, requested },
}: {
  queue: Pick<Queue, 'state' | 'requested'>;
}): ReactNode {
  const tone = requested ? 'blue' : STATE_TONES[state];
  return (
    <Badge tone={tone} mark={tone === 'blue' ? 'spinner' : 'dot'}>
      {requested ? ACTIONS[requested.action].ongoing : capitalize(state)}
    </Badge>
  );
}
