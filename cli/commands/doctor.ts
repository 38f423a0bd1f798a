import type { Command } from 'commander';
import { VERSION } from '@/lib/model/common/version';
import { plural } from '@/lib/model/common/words';
import type { DoctorReport } from '@/lib/model/doctor';
import { withApi, withLedgerOptions } from '../backend';
import type { Api } from '../backend/api';
import { type ConnectionFlags } from '../backend/flags';
import { Failure } from '../failure';
import { isData, type OutputFlags, outputOption, printData, table } from '../output/formats';
import { say } from '../output/terminal';

async function doctor(api: Api, { namespace, output }: ConnectionFlags & OutputFlags): Promise<void> {
  const { version, checks } = await api.get<DoctorReport>('doctor', { namespace });
  const { standalone, address } = api.backend;
  const server = standalone ? 'with no server' : `and ${version} at ${address}`;
  const clusters = new Set(checks.map(({ cluster }) => cluster)).size > 1;
  if (isData(output)) await printData(output, { version, checks });
  else {
    const rows = checks.map(({ cluster, status, subject, message }) => [
      status,
      clusters ? `${cluster}: ${subject}` : subject,
      message,
    ]);
    const own = [version === VERSION ? 'ok' : 'warning', 'Sluice', `${VERSION} here, ${server}`];
    say(...table([own, ...rows]));
  }
  const failed = checks.filter(({ status }) => status === 'failed').length;
  if (failed > 0) throw new Failure('failed', `${plural(failed, 'check')} failed.`);
}

export function registerDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .description(
      "check versions, rights and what is installed; with -n, whether a team's queues can admit work",
    )
    .addOption(outputOption());
  withLedgerOptions(command).action((flags: ConnectionFlags & OutputFlags) =>
    withApi(command, (api) => doctor(api, flags)),
  );
}
