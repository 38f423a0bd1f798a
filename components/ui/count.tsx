import type { ReactNode } from 'react';
import { formatNumber } from '@/lib/model/common/words';

/** Unknown, zero and some look different. */
export function Count({ value }: { value: number | null | undefined }): ReactNode {
  if (value === null || value === undefined) return <span className="text-dim font-normal">Unknown</span>;
  return (
    <span className={value === 0 ? 'text-dim tabular-nums' : 'tabular-nums'}>{formatNumber(value)}</span>
  );
}

/** For a cell to which nothing applies. */
export function Dash(): ReactNode {
  return <span className="text-dim font-normal">–</span>;
}
