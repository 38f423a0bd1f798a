import { type Command, Option } from 'commander';
import { timedInWords } from '@/lib/client/quota-preview';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { TimedQuotaList } from '@/lib/model/quota/terms';
import { timesOf } from '../act/flags';
import { withApi, withConnectionOptions } from '../backend';
import { segment } from '../backend/api';
import { Failure } from '../failure';
import { nonEmpty } from '../options';
import { headed, isData, moment, type OutputFlags, outputOption, printData } from '../output/formats';
import { note, say } from '../output/terminal';
import { carryOut, type ChangeFlags, findHolders, withChangeOptions } from '../quota/carry-out';
import { type ValueFlags, valuesOf, withFigureOptions, withSettingOptions } from '../quota/values';

interface QuotaFlags extends ChangeFlags {
  flavor?: string;
  for?: string;
  until?: string;
}

const QUOTA = { route: 'quota-changes', action: 'change', subject: 'the quota' };

function withQuotaOptions(command: Command): Command {
  return withChangeOptions(
    command
      .option('--flavor <name>', 'needed where several flavors have the resource', nonEmpty)
      .addOption(
        new Option('--for <duration>', 'put it back after this long: 90m, 2h, 3d').conflicts('until'),
      )
      .option('--until <time>', 'put it back then: "monday 09:00", "2027-01-05 18:00", RFC 3339'),
  );
}

function registerSet(program: Command): void {
  const command = program
    .command('set-quota')
    .description("change a queue's or a cohort's quota and policies, with the effect shown first")
    .argument('<queue>', 'a ClusterQueue, cohort/NAME or a Volcano queue')
    .argument('[resource]', 'whose figures to set, such as nvidia.com/gpu');
  withQuotaOptions(withSettingOptions(withFigureOptions(command))).action(
    async (name: string, resource: string | undefined, flags: QuotaFlags & ValueFlags) => {
      const [values, { until }] = [valuesOf(flags), timesOf(flags as object, Date.now())];
      if (Object.keys(values).length === 0)
        throw new Failure('usage', 'Name a value to set, such as --nominal 64.');
      await withApi(command, async (api) => {
        const [queue] = await findHolders(api, [name]);
        const changes = [{ queue: queue?.id, flavor: flags.flavor, resource, ...values }];
        await carryOut(api, { ...QUOTA, body: { changes, until }, cluster: queue?.cluster }, flags);
      });
    },
  );
}

function registerMove(program: Command): void {
  const command = program
    .command('move-quota')
    .description('move quota from one queue to another, as one change')
    .argument('<amount>', 'such as 16 or 512Gi')
    .argument('<resource>', 'such as nvidia.com/gpu')
    .requiredOption('--from <queue>', 'the one that gives', nonEmpty)
    .requiredOption('--to <queue>', 'the one that gets it', nonEmpty);
  withQuotaOptions(command).action(
    async (amount: string, resource: string, flags: QuotaFlags & { from: string; to: string }) => {
      const { until } = timesOf(flags as object, Date.now());
      await withApi(command, async (api) => {
        const [from, to] = await findHolders(api, [flags.from, flags.to]);
        if (from?.cluster !== to?.cluster)
          throw new Failure('usage', 'The two queues lie in different clusters.');
        const moves = [{ from: from?.id, to: to?.id, flavor: flags.flavor, resource, amount }];
        await carryOut(
          api,
          { ...QUOTA, action: 'move', body: { moves, until }, cluster: from?.cluster },
          flags,
        );
      });
    },
  );
}

function registerUndo(program: Command): void {
  const command = program
    .command('undo-quota')
    .description('put back what a change of quota has set')
    .argument('<record>', "the change's name, as it was printed and as Activity has it");
  withChangeOptions(command).action((record: string, flags: ChangeFlags) =>
    withApi(command, async (api) => {
      await carryOut(
        api,
        { route: `quota-changes/${segment(record)}/undo`, body: {}, action: 'undo', subject: 'the change' },
        flags,
      );
    }),
  );
}

function registerTimed(program: Command): void {
  const command = program
    .command('timed-quota')
    .description('list the changes of quota that are to be put back')
    .addOption(outputOption());
  withConnectionOptions(command).action(({ output }: OutputFlags) =>
    withApi(command, async (api) => {
      const list = await api.get<TimedQuotaList>('timed-quota');
      if (isData(output)) return printData(output, list);
      const rows = list.changes.map((one) => [
        queueLabel(one.queue),
        moment(one.until),
        timedInWords(one),
        one.by ?? '',
        one.reason ?? '',
      ]);
      if (rows.length === 0) note('No change of quota is to be put back.');
      else say(...headed(['QUEUE', 'UNTIL', 'CHANGE', 'BY', 'REASON'], rows));
    }),
  );
}

export function registerQuota(program: Command): void {
  for (const register of [registerSet, registerMove, registerUndo, registerTimed]) register(program);
}
