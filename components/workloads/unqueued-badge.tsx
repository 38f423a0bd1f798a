// Separate from the list of such jobs, because the palette uses these and is in the initial bundle.

import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { FoundJob, Unqueued } from '@/lib/model/workloads/job-search';
import { HARMLESS, UNQUEUED_TITLES } from '@/lib/model/workloads/unqueued';

export function jobKey({ cluster, apiVersion, kind, namespace, name }: FoundJob): string {
  return [cluster, apiVersion, kind, namespace, name].join(' ');
}

export function UnqueuedBadge({ unqueued: { code } }: { unqueued: Unqueued }): ReactNode {
  const tone = HARMLESS.includes(code)
    ? 'grey'
    : code === 'unexplained' || code === 'podsStopping'
      ? 'amber'
      : 'red';
  return <Badge tone={tone}>{UNQUEUED_TITLES[code]}</Badge>;
}
