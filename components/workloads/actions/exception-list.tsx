import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Exception } from '@/lib/model/actions/workload-progress';
import { formatNumber, listed } from '@/lib/model/common/words';

interface Props {
  title: string;
  exceptions: Exception[];
  failed?: boolean;
}

export function ExceptionList({ title, exceptions, failed }: Props): ReactNode {
  if (exceptions.length === 0) return null;
  return (
    <div>
      <h3 className="mb-1.5 font-medium">{title}</h3>
      <ul aria-label={title} className="divide-y rounded-lg border">
        {exceptions.map(({ code, message, count, sample }) => (
          <li key={code + message} className="flex gap-3 px-3 py-2">
            <span
              className={clsx(
                'min-w-8 text-right font-semibold tabular-nums',
                failed ? 'text-red' : 'text-soft',
              )}
            >
              {formatNumber(count)}
            </span>{' '}
            <span className="min-w-0 wrap-anywhere">
              {message}{' '}
              <span className="text-dim block text-xs">{sample.length > 0 && listed(sample, 3, count)}</span>
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}
