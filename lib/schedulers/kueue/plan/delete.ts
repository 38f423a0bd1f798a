import { plural } from '@/lib/model/common/words';
import type { Effect } from '@/lib/model/vocabulary';
import type { Intent, Plan, Warning } from '@/lib/schedulers/plan';
import { isService } from '@/lib/schedulers/shared/owners';
import {
  deletionWarnings,
  launcherWarnings,
  warnOfJobs,
  withWholeJobs,
} from '@/lib/schedulers/shared/owners/jobs';
import {
  cancelStage,
  cancelSummary,
  classify,
  countOf,
  deleteStage,
  gitOpsWarning,
  unfinishedWork,
  warnIf,
} from '@/lib/schedulers/shared/planning';
import { servedResource } from '@/lib/schedulers/shared/read';
import { rulesFor } from '../owners';
import { replacedPodsWarning } from '../owners/warnings';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';
import { cancelledOnLostWorkerWarning, cohortShrinksWarning, defaultQueueWarning } from './warnings';
import { cancelWrites, familyOf } from './writes';

function serviceWarnings({ kind }: KueueQueue, work: KueueWork[]): Warning[] {
  const running = work.filter((one) => one.state === 'admitted' && isService(one));
  return [
    ...warnOfJobs(
      kind === 'ClusterQueue' ? running : [],
      'serviceNeverEnds',
      'A service never ends by itself, so the queue stays deleting until it is drained, or these are cancelled or scaled to zero',
    ),
    ...warnOfJobs(
      running.filter((one) => rulesFor(one).admitsEach === 'pod'),
      'replicasNotReplaced',
      'Without the queue, a replica that is lost is not replaced',
    ),
  ];
}

export function planDelete(
  schedulerState: KueueState,
  queue: KueueQueue,
  { ifBusy, alongWith }: Intent,
): Plan {
  const { records } = schedulerState;
  const own = unfinishedWork(records, [queue]);
  const cancels = ifBusy === 'cancel' && own.length > 0;
  const work = cancels ? withWholeJobs(records, own) : own;
  const cancellations = cancels ? work.flatMap((one) => cancelWrites(schedulerState, one)) : [];
  const effectOn = ({ state }: KueueWork): Effect => (state === 'admitted' ? 'keepsRunning' : 'stranded');
  const affected = classify(work, (one) => (cancels ? 'cancelled' : effectOn(one)));
  const [running, stranded] = [countOf(affected, 'keepsRunning'), countOf(affected, 'stranded')];

  let summary = 'Deletes the queue. It has no work.';
  if (cancels) summary = cancelSummary(work);
  else if (work.length > 0) {
    summary = `Deletes the queue. Leaves ${plural(running, 'workload')} running, and strands ${stranded} until a queue of this name returns.`;
  }
  return {
    target: queue.own,
    summary,
    affected,
    followers: records.children(queue.id).map(({ id }) => ({ id, effect: 'becomes inactive' })),
    warnings: [
      ...defaultQueueWarning(schedulerState, queue, 'gone'),
      ...cohortShrinksWarning(schedulerState, queue, alongWith),
      ...cancelledOnLostWorkerWarning(schedulerState, cancels ? work : []),
      ...warnIf(
        running > 0 && queue.kind === 'ClusterQueue',
        'deleteWaits',
        'Kueue keeps a deleted ClusterQueue until its running work ends, however long that takes. Drain evicts that work.',
      ),
      ...warnIf(
        running > 0 && queue.kind === 'LocalQueue',
        'escapesDrain',
        "The running work keeps its quota, and Kueue's drain of the ClusterQueue will skip it.",
      ),
      ...(cancels ? [...deletionWarnings(work), ...replacedPodsWarning(work)] : serviceWarnings(queue, work)),
      ...launcherWarnings(work, ', which then wait for a queue that does not exist'),
      ...gitOpsWarning(queue, 'delete'),
    ],
    offers: [],
    stages: [
      // A queue that is already deleted goes with its last job, and leaves nothing to plan for.
      ...(cancels ? [{ ...cancelStage(records, work, cancellations), replan: !queue.deletingSince }] : []),
      ...(queue.deletingSince
        ? []
        : [deleteStage(records, queue, servedResource(schedulerState, familyOf(queue)))]),
    ],
  };
}
