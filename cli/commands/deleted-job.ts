import { LIMITS } from '@/lib/model/common/limits';
import { listed } from '@/lib/model/common/words';
import { shownAs } from '@/lib/model/records';
import type { Workload, WorkloadList } from '@/lib/model/workloads/workload';
import type { WorkloadAnswer } from '@/lib/model/workloads/workload-detail';
import { type Api, segment } from '../backend/api';
import { Failure } from '../failure';
import { isData, type OutputFlags, printData } from '../output/formats';
import { deletedLines, workloadReference } from '../output/job';
import { say } from '../output/terminal';
import { preferring } from '../queue-names';

/** The cluster no longer tells a kind's short names, but `vcjob` and the like end in the long one. */
export function isNamedBy(workload: Workload, name: string, qualifiers: string[]): boolean {
  return [shownAs(workload), workload].some(({ kind, name: own }) => {
    const isKind = (word: string): boolean => word.replace(/s?(\..*)?$/, '').endsWith(kind.toLowerCase());
    return own === name && qualifiers.every((word) => word === workload.namespace || isKind(word));
  });
}

/**
 * Prints the past of the latest deleted job of that name, and gives the Failure to end with, since scripts take that
 * exit code for a job that is gone. Otherwise it gives the reason, if any, why the ledger could not be asked.
 */
export async function explainDeleted(
  api: Api,
  text: string,
  { namespace, output }: OutputFlags & { namespace?: string | undefined },
): Promise<Failure | string[]> {
  const [name = '', ...qualifiers] = text.toLowerCase().split('/').toReversed();
  const query = { past: 'true', q: name.slice(0, LIMITS.searchLength), namespace, limit: LIMITS.pageSize };
  const list = await api.get<WorkloadList>('workloads', query).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    return error.kind === 'unreachable' ? [`Deleted jobs were not searched. ${error.message}`] : [];
  });
  if (Array.isArray(list)) return list;
  const named = list.workloads.filter((one) => one.deletedAt && isNamedBy(one, name, qualifiers));
  const [latest] = preferring(named, (one) => one.namespace === api.usualNamespace).toSorted(
    (a, b) => Date.parse(b.deletedAt ?? '') - Date.parse(a.deletedAt ?? ''),
  );
  if (!latest) return [];
  const answer = await api.get<WorkloadAnswer>(`workloads/${segment(latest.uid)}`, {
    cluster: latest.cluster,
  });
  if (isData(output)) await printData(output, answer);
  else say(...deletedLines(answer));
  const reference = workloadReference(latest);
  const others = [...new Set(named.map(workloadReference))].filter((other) => other !== reference);
  return new Failure(
    'notFound',
    `${reference} has been deleted. What is shown is from the ledger.`,
    others.length > 0 ? [`This name also matches ${listed(others)}.`] : [],
  );
}
