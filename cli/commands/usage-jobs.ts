import { once } from 'node:events';
import type { Coverage } from '@/lib/model/ledger/ledger';
import type { Query } from '@/lib/model/stream';
import type { Api } from '../backend/api';
import { caveatsOf, periodOf } from '../output/report';
import { note, say, sayAll } from '../output/terminal';

/** Prints the ledger's export as it arrives. The report is asked only for the exact period and its gaps. */
export async function printJobExport(api: Api, query: Query): Promise<void> {
  const coverage = await api.get<Coverage>('usage', query);
  const { from, to } = coverage;
  const { body } = await api.call('usage/jobs.csv', { query: { ...query, from, to }, accept: 'text/csv' });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  while (reader) {
    const { done, value } = await reader.read().catch((error: unknown) => Promise.reject(api.lost(error)));
    if (done) break;
    const lines = (rest + value).split('\r\n');
    rest = lines.pop() ?? '';
    sayAll(lines);
    // A reader that has closed the pipe, such as `head`, shows as an error.
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain').catch(() => reader.cancel());
  }
  if (rest) say(rest);
  note(`The work that waited or ran ${periodOf(coverage)}, for sluice simulate.`, ...caveatsOf(coverage));
}
