import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Paging } from '@/lib/client/paging';
import { formatNumber } from '@/lib/model/common/words';
import { Button } from './button';

interface Props {
  paging: Paging;
  total: number | null | undefined;
  next: string | null | undefined;
}

export function Pager({ paging: { cursor, page, forward, back }, total, next }: Props): ReactNode {
  const paged = Boolean(next ?? cursor);
  return (
    <div className="ml-auto flex items-center gap-1">
      {typeof total === 'number' && (
        <span className="text-dim px-1 tabular-nums">
          {paged && `${page ? `Page ${page}` : 'A later page'} · `}
          {formatNumber(total)} in all
        </span>
      )}
      <Button
        variant="ghost"
        icon={ChevronLeft}
        aria-label="Previous page"
        disabled={!cursor}
        onClick={back}
      />
      <Button
        variant="ghost"
        icon={ChevronRight}
        aria-label="Next page"
        disabled={!next || next === cursor}
        onClick={() => next && forward(next)}
      />
    </div>
  );
}
