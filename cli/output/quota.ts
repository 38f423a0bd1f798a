import { formatFairSharing, formatHolders } from '@/lib/client/format';
import { formatFigure } from '@/lib/model/common/words';
import type { QueueDetail, Quota } from '@/lib/model/queues/queue';
import { headed, table } from './formats';

const NAMED_HOLDERS = 5;

/** Each figure, with what stands for it when it is missing. Later columns go last, for scripts that count them. */
const FIGURES = {
  used: '?',
  nominal: '-',
  limit: 'unlimited',
  borrowed: '-',
  waiting: '?',
  reserved: '?',
  guarantee: '-',
} as const;
const COLUMNS = Object.keys(FIGURES) as (keyof typeof FIGURES)[];

export function quotaLines({ quota, fairSharing }: QueueDetail): string[] {
  const rows = quota.map((line) => [
    line.flavor ?? '-',
    line.resource,
    ...COLUMNS.map((column) => {
      const amount = line[column];
      return typeof amount === 'number' ? formatFigure(line.resource, amount) : FIGURES[column];
    }),
  ]);
  return [
    ...headed(['FLAVOR', 'RESOURCE', ...COLUMNS.map((column) => column.toUpperCase())], rows),
    ...(fairSharing ? [`Fair sharing: ${formatFairSharing(fairSharing)}`] : []),
  ];
}

export function holderLines(quota: Quota[]): string[] {
  return table(
    quota.flatMap((line) => {
      const holders = formatHolders(line, NAMED_HOLDERS).join(', ');
      return holders ? [[`${line.resource}${line.flavor ? ` in ${line.flavor}` : ''}`, holders]] : [];
    }),
  );
}
