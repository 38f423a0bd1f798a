import { BYTE_ORDER_MARK, csvLine } from '@/lib/model/common/csv';
import { asQuantity } from '@/lib/model/common/quantity';
import { EXPORTED_COLUMNS } from '@/lib/model/ledger/job-export';
import type { UsageFilter } from '@/lib/model/ledger/usage';
import { ask, type LedgerContext, periodRequest } from './scope';

/** Resolves once the ledger has answered, so that a refusal comes before any of the file. */
export async function jobsCsv(context: LedgerContext, query: UsageFilter): Promise<AsyncIterable<string>> {
  const request = await periodRequest(context, query);
  const held = await ask(context, (service) => service.resources(request));
  const resources = held.length > 0 ? held : ['cpu'];
  const pageAfter = (after: number) => ask(context, (service) => service.exportJobs(request, after));
  const first = await pageAfter(0);
  async function* pages(): AsyncGenerator<string> {
    yield BYTE_ORDER_MARK + csvLine([...EXPORTED_COLUMNS, ...resources]);
    for (let page = first; ; page = await pageAfter(page.next)) {
      const lines = page.jobs.map((job) =>
        csvLine([
          ...EXPORTED_COLUMNS.map((column) => job[column]),
          ...resources.map((name) => (job.requests[name] ? asQuantity(job.requests[name]) : undefined)),
        ]),
      );
      if (lines.length > 0) yield lines.join('');
      if (page.next === undefined) return;
    }
  }
  return pages();
}
