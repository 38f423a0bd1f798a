import { Problem } from '@/lib/model/common/problem';
import { inScope } from '@/lib/model/records';
import { isBehind, isUnfinished } from '@/lib/model/vocabulary';
import type { Refusal } from '@/lib/schedulers/plan';
import type { WorkIntent } from '@/lib/schedulers/work';
import { sourcesOf, type ViewerContext } from './context';
import type { FoundWork } from './work-search';

/** A UID is unique across clusters, so it needs no cluster named. */
export function findWork(contexts: ViewerContext[], uid: string): FoundWork | undefined {
  for (const context of contexts) {
    for (const source of context.cluster.sources) {
      const work = source.store.work(uid);
      if (work && inScope(context.access.workScope(source), work.namespace))
        return { from: { ...context, source }, work };
    }
  }
  return undefined;
}

/** Work that the viewer may not see gets the same error as missing work. */
export function locateWork(contexts: ViewerContext[], uid: string): FoundWork {
  const found = findWork(contexts, uid);
  if (found) return found;
  const unsure = sourcesOf(contexts).find(({ status }) => isBehind(status));
  if (unsure)
    throw new Problem(
      'clusterUnreachable',
      `Cannot tell whether this workload exists: the data of ${unsure.title} is not live. ${unsure.message ?? ''}`.trim(),
    );
  throw new Problem(
    'notFound',
    'There is no workload with this UID. It may have been deleted, or cleaned up after it finished.',
  );
}

/** Why the action cannot be taken, for buttons and requests alike. */
export function workRefusal({ from, work }: FoundWork, intent: WorkIntent): Refusal | undefined {
  if (!isUnfinished(work.state)) return { reason: 'It has finished.' };
  return from.source.driver.work.refusal(work, intent);
}
