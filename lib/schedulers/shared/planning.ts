import { hasReached } from '@/lib/kube/metadata';
import type { KubeObject, Resource } from '@/lib/kube/types';
import type { Notice } from '@/lib/model/common/schemas';
import { plural } from '@/lib/model/common/words';
import type { GitOpsOwner, QueueRecord, Records, WorkRecord } from '@/lib/model/records';
import { type Effect, isUnfinished } from '@/lib/model/vocabulary';
import type { AffectedRecord, Stage, Warning, Write } from '../plan';
import { isService } from './owners';
import { distinctWrites, oneOfEachJob, warnOfJobs } from './owners/jobs';

export function unfinishedWork<W extends WorkRecord>(
  records: Records<QueueRecord, W>,
  queues: QueueRecord[],
): W[] {
  return queues.flatMap(({ id }) => records.workOf(id)).filter(({ state }) => isUnfinished(state));
}

export function classify<W extends WorkRecord>(
  work: W[],
  effectOf: (work: W) => Effect | undefined,
): AffectedRecord[] {
  return work.flatMap((one) => {
    const effect = effectOf(one);
    return effect ? [{ work: one, effect }] : [];
  });
}

export function countOf(affected: AffectedRecord[], effect: Effect): number {
  return affected.filter((one) => one.effect === effect).length;
}

export function warnIf(condition: unknown, code: string, message: string): Notice[] {
  return condition ? [{ code, message }] : [];
}

/** How many of the written queues the watch has yet to show. */
export function unseenWrites(records: Records, queues: QueueRecord[]): Stage['remaining'] {
  const idByUid = new Map(queues.map(({ uid, id }) => [uid, id]));
  return (written: KubeObject[]) =>
    written.filter(({ metadata }) => {
      const seen = records.queue(idByUid.get(metadata.uid) ?? '');
      return seen?.uid === metadata.uid && !hasReached(seen.resourceVersion, metadata.resourceVersion);
    }).length;
}

export function deleteStage(records: Records, queue: QueueRecord, resource: Resource): Stage {
  return {
    description: `Delete ${queue.kind} ${queue.name}`,
    writes: [{ verb: 'delete', resource, address: queue, uid: queue.uid }],
    remaining: () => {
      const now = records.queue(queue.id);
      return Number(now?.uid === queue.uid && !now.deletingSince);
    },
  };
}

/** Deletes the jobs. Planning again afterwards finds work that arrived meanwhile, which keeps the queue. */
export function cancelStage(records: Records, work: WorkRecord[], writes: Write[]): Stage {
  const jobs = oneOfEachJob(work);
  return {
    description: `Delete ${plural(jobs.length, 'job')}, with their pods`,
    writes: distinctWrites(writes),
    remaining() {
      // A job can create a further workload, and one can lose its owner reference, before they go.
      const left = [
        ...work.map(({ uid }) => records.work(uid)),
        ...jobs.flatMap((one) => records.workOfJob(one)),
      ];
      return new Set(left.filter((one) => one && isUnfinished(one.state))).size;
    },
    silence: () =>
      'The jobs were deleted, but their work is still listed. Check the garbage collector and the scheduler.',
    replan: true,
  };
}

/** For a delete that cancels this work first. */
export function cancelSummary(work: WorkRecord[]): string {
  const jobs = oneOfEachJob(work);
  const services = jobs.filter(isService).length;
  const parts = [
    ...(jobs.length > services ? [plural(jobs.length - services, 'job')] : []),
    ...(services > 0 ? [plural(services, 'service')] : []),
  ];
  return `Deletes ${parts.join(' and ')} with their pods, then the queue.`;
}

/** A Close, and so a delete that waits, ends only when the queue's work has. */
export function endlessCloseWarning(work: WorkRecord[]): Warning[] {
  return warnOfJobs(
    work.filter((one) => one.state !== 'suspended' && isService(one)),
    'serviceNeverEnds',
    'A service never ends by itself. The queue stays closing, and a delete that waits goes on waiting, until these are cancelled or moved elsewhere',
  );
}

const GITOPS: Record<
  GitOpsOwner['tool'],
  { owner: string; setting: string; undoes: string; when?: string; source?: string }
> = {
  argo: {
    owner: 'The Argo CD application',
    undoes: 'within minutes if it heals itself, and otherwise at its next sync',
    setting:
      'give the Application an ignoreDifferences entry with managedFieldsManagers: [sluice], and the sync option RespectIgnoreDifferences=true',
  },
  'flux-kustomize': {
    owner: 'The Flux Kustomization',
    undoes: 'at its next interval',
    setting: 'annotate the queue with kustomize.toolkit.fluxcd.io/reconcile=disabled',
  },
  'flux-helm': {
    owner: 'The Flux HelmRelease',
    undoes: 'at its next interval if it corrects drift, and otherwise possibly at its next upgrade',
    setting: 'annotate the queue with helm.toolkit.fluxcd.io/driftDetection=disabled',
  },
  helm: {
    owner: 'The Helm release',
    undoes: 'possibly at its next upgrade or rollback',
    setting: "leave stopPolicy out of the chart's manifest of the queue",
    when: ' at its next upgrade or rollback',
    source: 'the chart',
  },
};

/** Who it is, and when it undoes a live edit. */
export function gitOpsInWords({ tool, name }: GitOpsOwner): { owner: string; undoes: string } {
  const { owner, undoes } = GITOPS[tool];
  return { owner: name ? `${owner} ${name}` : owner, undoes };
}

export function gitOpsWarning({ gitOps }: QueueRecord, change: 'edit' | 'delete'): Notice[] {
  if (!gitOps) return [];
  const { setting, when = '', source = 'Git' } = GITOPS[gitOps.tool];
  const subject = `${gitOpsInWords(gitOps).owner} owns this queue`;
  const message =
    change === 'delete'
      ? `${subject} and may create it again${when}. To prevent that, remove the queue from ${source}.`
      : `${subject} and may undo the change${when}. To prevent that, ${setting}.`;
  return [{ code: 'gitOpsOwned', message }];
}
