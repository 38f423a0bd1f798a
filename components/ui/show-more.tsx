import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { formatNumber } from '@/lib/model/common/words';
import { Button } from './button';

const STEP = 50;

interface More {
  limit: number;
  showMore: () => void;
}

/** How many items of a long list to show: `first`, then 50 more at each press of `ShowMore`. */
export function useShowMore(first: number = STEP): More {
  const [limit, setLimit] = useState(first);
  return { limit, showMore: () => setLimit(limit + STEP) };
}

/** Ends a list while it has more than it shows: as its last item, or with `below` under it. */
export function ShowMore({
  limit,
  showMore,
  total,
  below,
}: More & { total: number; below?: boolean }): ReactNode {
  if (total <= limit) return null;
  const Row = below ? 'div' : 'li';
  return (
    <Row className={clsx('p-1 text-center', below && 'border-t')}>
      <Button variant="ghost" onClick={showMore}>
        Show more of {formatNumber(total)}
      </Button>
    </Row>
  );
}
