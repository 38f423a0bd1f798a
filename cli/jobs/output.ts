// The forms in which `sluice jobs` prints.

import { InvalidArgumentError, Option } from 'commander';
import { isEstimate, rangeInBrief } from '@/lib/client/forecast';
import { formatAmounts } from '@/lib/client/format';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { shownAs } from '@/lib/model/records';
import type { Workload } from '@/lib/model/workloads/workload';
import { age } from '../output/formats';
import { countsInWords } from '../output/job';
import {
  type CustomColumn,
  customCells,
  parseColumns,
  parseTemplate,
  type Template,
} from '../output/jsonpath';

const PLAIN_FORMATS = ['json', 'yaml', 'wide', 'name'] as const;
const FORMATS = `${PLAIN_FORMATS.join(', ')}, jsonpath=TEMPLATE or custom-columns=SPEC`;

export interface JobOutput {
  format?: (typeof PLAIN_FORMATS)[number];
  template?: Template;
  columns?: CustomColumn[];
}

function parseOutput(text: string): JobOutput {
  const [, name = '', argument] = /^([^=]*)(?:=(.+))?$/s.exec(text) ?? [];
  const word = name.trim().toLowerCase();
  const format = PLAIN_FORMATS.find((one) => one === word);
  if (format && !argument) return { format };
  if (word === 'jsonpath' && argument) return { template: parseTemplate(argument) };
  if (word === 'custom-columns' && argument) return { columns: parseColumns(argument) };
  throw new InvalidArgumentError(`It must be ${FORMATS}.`);
}

export function jobOutputOption(): Option {
  return new Option('-o, --output <format>', FORMATS).choices(PLAIN_FORMATS).argParser(parseOutput);
}

export interface Layout {
  namespaces: boolean;
  clusters: boolean;
  /** A row is a workload, and not a job. */
  eachReplica: boolean;
}

/** `left` marks a watch's last line about a job. */
export type Row = Workload & { left?: 'deleted' };

function stateOf({ state, replicas, deletedAt, left }: Row, { eachReplica }: Layout): string {
  if (left) return left;
  if (deletedAt) return `${state}, deleted`;
  return replicas && !eachReplica ? countsInWords(replicas.counts) : state;
}

function forecastOf({ forecast }: Workload): string | undefined {
  if (!forecast) return undefined;
  return isEstimate(forecast) ? rangeInBrief(forecast, Date.parse(forecast.madeAt)) : 'no forecast';
}

export function jobColumns(
  { format, columns }: JobOutput,
  layout: Layout,
): { heading: string[]; row(workload: Row): string[] } {
  if (columns)
    return { heading: columns.map(({ heading }) => heading), row: (one) => customCells(columns, one) };
  const { namespaces, clusters, eachReplica } = layout;
  const wide = format === 'wide';
  const all: [heading: string, shown: boolean, cell: (row: Row) => string | undefined][] = [
    ['CLUSTER', clusters, ({ cluster }) => cluster],
    ['NAMESPACE', namespaces, ({ namespace }) => namespace],
    ['NAME', true, (one) => `${shownAs(one).kind.toLowerCase()}/${shownAs(one).name}`],
    ['QUEUE', true, ({ queue, namespace }) => queueLabel(queue).replace(`${namespace}/`, '')],
    ['STATE', true, (one) => stateOf(one, layout)],
    ['AGE', true, ({ createdAt }) => age(createdAt)],
    [
      'POSITION',
      true,
      ({ position, positionEstimated }) =>
        position ? `${positionEstimated ? '≈' : ''}${position}` : undefined,
    ],
    ['FORECAST', true, forecastOf],
    ['USER', wide, ({ user }) => user],
    ['PRIORITY', wide, ({ priority }) => String(priority)],
    [
      'REQUESTS',
      wide,
      ({ requests, replicas }) => formatAmounts((!eachReplica && replicas?.requests) || requests),
    ],
    ['FLAVORS', wide, ({ flavors }) => flavors?.join()],
    ['WORKLOAD', wide || eachReplica, ({ name }) => name],
    // Last, as it is a sentence.
    ['REASON', true, ({ why }) => why?.message],
  ];
  const shown = all.filter(([, isShown]) => isShown);
  return {
    heading: shown.map(([heading]) => heading),
    row: (one) => shown.map(([, , cell]) => cell(one) || '-'),
  };
}
