import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Tooltip } from '@/components/ui/tooltip';
import { listed } from '@/lib/model/common/words';
import type { Workload } from '@/lib/model/workloads/workload';

export function describeBorrowing(resources: string[]): string {
  return `It holds ${listed(resources)}, of which its queue is using more than its own quota. The scheduler does not say which workloads are the borrowers, so all that hold it are marked.`;
}

export function BorrowedMark({ workload: { borrowed } }: { workload: Workload }): ReactNode {
  if (!borrowed) return null;
  return (
    <Tooltip content={describeBorrowing(borrowed)}>
      <button type="button" className="flex shrink-0 cursor-help rounded-md">
        <Badge tone="violet">Queue borrows</Badge>
      </button>
    </Tooltip>
  );
}
