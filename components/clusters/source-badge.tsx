import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { Tone } from '@/components/ui/tone';
import type { Source } from '@/lib/model/common/schemas';
import type { SourceStatus } from '@/lib/model/vocabulary';

const STATUSES: Record<SourceStatus, [word: string, tone: Tone]> = {
  live: ['Live', 'green'],
  connecting: ['Connecting', 'blue'],
  stale: ['Stale', 'amber'],
  absent: ['Not installed', 'grey'],
  forbidden: ['Forbidden', 'red'],
};

export function SourceBadge({ source: { status } }: { source: Source }): ReactNode {
  const [word, tone] = STATUSES[status];
  return (
    <Badge tone={tone} mark="dot">
      {word}
    </Badge>
  );
}
