import type { Command } from 'commander';
import { formatFigure } from '@/lib/model/common/words';
import type { Capacity } from '@/lib/model/quota/capacity';
import { withApi, withConnectionOptions } from '../backend';
import { EXIT } from '../failure';
import { headed, isData, type OutputFlags, outputOption, printData } from '../output/formats';
import { note, say } from '../output/terminal';
import { warnOfSources } from '../select';

const HEADING = [
  'FLAVOR',
  'NODES',
  'CORDONED',
  'NOT READY',
  'RESOURCE',
  'PROMISED',
  'ALLOCATABLE',
  'UNAVAILABLE',
  'LARGEST POD',
];

function rowsOf({ pools }: Capacity): string[][] {
  const several = pools.some(({ cluster }) => cluster !== pools[0]?.cluster);
  return pools.flatMap(
    ({ cluster, scheduler, flavor, uncovered, nodes, cordoned, notReady, resources, largestPod }) =>
      resources.map(({ resource, promised, allocatable, unavailable }) => [
        `${several ? `${cluster}/` : ''}${flavor ?? (uncovered ? '(in no flavor)' : `(${scheduler})`)}`,
        ...[nodes, cordoned, notReady].map(String),
        resource,
        ...[promised, allocatable, unavailable, largestPod?.[resource]].map((amount) =>
          typeof amount === 'number' ? formatFigure(resource, amount) : '-',
        ),
      ]),
  );
}

export function registerCapacity(program: Command): void {
  const command = program
    .command('capacity')
    .description("show each flavor's quota beside what its nodes can allocate")
    .addOption(outputOption());
  withConnectionOptions(command).action(({ output }: OutputFlags) =>
    withApi(command, async (api) => {
      const capacity = await api.get<Capacity>('capacity');
      warnOfSources(capacity.sources);
      if (isData(output)) await printData(output, capacity);
      else if (capacity.pools.length > 0) say(...headed(HEADING, rowsOf(capacity)));
      note(
        ...[...capacity.pools.flatMap(({ warnings }) => warnings), ...capacity.unknown].map(
          ({ message }) => `warning: ${message}`,
        ),
      );
      if (capacity.unknown.length > 0) process.exitCode ||= EXIT.cannotTell;
    }),
  );
}
