// What a preview says of whole jobs, whichever scheduler runs them.

import type { Right } from '@/lib/kube/access';
import { kubectlType, shellQuote } from '@/lib/kube/kubectl';
import { remembered } from '@/lib/model/common/intern';
import type { Notice } from '@/lib/model/common/schemas';
import { listed } from '@/lib/model/common/words';
import {
  jobOf,
  jobUidOf,
  type QueueRecord,
  type Records,
  shownAs,
  type WorkOwner,
  type WorkRecord,
} from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import type { Refusal } from '@/lib/schedulers/plan';
import type { Warning, Write } from '../../plan';
import { adapterFor, adapterOf, isService } from '.';

const NAMED_JOBS = 10;

/** One workload of each job. */
export function oneOfEachJob<W extends WorkRecord>(work: readonly W[]): W[] {
  return [...new Map(work.map((one) => [jobUidOf(one), one])).values()];
}

/** With the other unfinished workloads of the same jobs, whichever queue those are in. */
export function withWholeJobs<W extends WorkRecord>(records: Records<QueueRecord, W>, work: W[]): W[] {
  const others = oneOfEachJob(work.filter(({ topOwner }) => topOwner)).flatMap((one) =>
    records.workOfJob(one),
  );
  return [...new Set([...work, ...others.filter(({ state }) => isUnfinished(state))])];
}

/** "Deployment serving/web and StatefulSet serving/db". */
export function jobNames(work: readonly WorkRecord[]): string {
  const names = oneOfEachJob(work).map((one) => `${shownAs(one).kind} ${one.namespace}/${shownAs(one).name}`);
  return listed(names, NAMED_JOBS);
}

/** A warning that ends by naming the jobs that it is about. None when there is no such work. */
export function warnOfJobs(work: readonly WorkRecord[], code: string, message: string): Warning[] {
  if (work.length === 0) return [];
  function namingOnly(mayName: (work: WorkRecord) => boolean): Notice {
    const named = work.filter(mayName);
    const parts = [jobNames(named), named.length < work.length && 'work that you cannot see'];
    return { code, message: `${message}: ${parts.filter(Boolean).join(', and ')}.` };
  }
  return [{ ...namingOnly(() => true), namingOnly }];
}

/** Such as `kubectl scale deployment.apps/web -n serving --replicas=0`. */
export function kubectlOn(verb: string, job: WorkOwner, namespace: string, ...flags: string[]): string {
  return ['kubectl', verb, `${kubectlType(job)}/${job.name}`, '-n', namespace, ...flags]
    .map(shellQuote)
    .join(' ');
}

/** The command by which a job's own controller stops its pods, where its kind has one. */
export function stopCommand(job: WorkOwner, namespace: string): string | undefined {
  const { scalable, suspendPatch } = adapterFor(job);
  if (scalable) return kubectlOn('scale', job, namespace, '--replicas=0');
  return (
    suspendPatch && kubectlOn('patch', job, namespace, '--type=merge', '-p', JSON.stringify(suspendPatch))
  );
}

export function deleteOwner(owner: WorkOwner, namespace: string): Write {
  return { verb: 'delete', resource: owner, address: { namespace, name: owner.name }, uid: owner.uid };
}

/** The workloads of one job all give the same write to that job, which is to be sent once. */
export function distinctWrites(writes: Write[]): Write[] {
  const keyOf = (write: Write): unknown =>
    'object' in write
      ? write
      : `${write.verb} ${write.uid} ${write.verb === 'patch' ? JSON.stringify(write.patch) : ''}`;
  return [...new Map(writes.map((write) => [keyOf(write), write])).values()];
}

export function rightFor({ verb, resource, address }: Write): Right {
  const { group, plural } = 'kind' in resource ? adapterFor(resource) : resource;
  return {
    verb: verb === 'request' ? 'create' : verb,
    group,
    resource: plural,
    namespace: address.namespace,
  };
}

/** One write per distinct permission, which is enough for a dry run to find a missing one. */
export function oneOfEachRight(writes: Write[]): Write[] {
  const first = new Map<string, Write>();
  for (const write of writes) remembered(first, JSON.stringify(rightFor(write)), () => write);
  return [...first.values()];
}

/** Deleting a part of a job only makes its owner create that part again. */
export function cancelRefusal(work: WorkRecord): Refusal | undefined {
  const job = jobOf(work);
  if (!job || !work.ownerUnread || adapterFor(job).nested !== 'usually') return undefined;
  const command = kubectlOn('get', job, work.namespace, '-o', 'jsonpath={.metadata.ownerReferences}');
  return {
    reason: `Sluice cannot tell what owns the ${job.kind} ${job.name}, because ${work.ownerUnread}, and its owner would create it again. Delete that owner instead. To find it: ${command}`,
  };
}

function groupedBy<Key>(
  work: readonly WorkRecord[],
  keyOf: (one: WorkRecord) => Key | undefined,
): [Key, WorkRecord[]][] {
  const groups = new Map<Key, WorkRecord[]>();
  for (const one of work) {
    const key = keyOf(one);
    if (key !== undefined) remembered(groups, key, () => []).push(one);
  }
  return [...groups];
}

/** What Sluice does not know of the jobs that an action touches. */
export function uncertaintyWarnings(work: readonly WorkRecord[]): Warning[] {
  const unknownCreator = ({ createdBy }: WorkRecord): string | undefined =>
    createdBy && adapterFor(createdBy).role === 'unknown' ? createdBy.kind : undefined;
  return [
    ...warnOfJobs(
      work.filter((one) => adapterOf(one)?.role === 'unknown'),
      'unknownKind',
      'Sluice does not know this kind of job, so it cannot tell whether it ends by itself, whether it comes back when stopped, or what else it owns',
    ),
    ...groupedBy(work, unknownCreator).flatMap(([kind, some]) =>
      warnOfJobs(
        some,
        'unknownOwner',
        `Sluice does not know the kind ${kind} and leaves it alone. It may create again what is stopped or deleted, or fail. It owns`,
      ),
    ),
    ...groupedBy(work, ({ ownerUnread }) => ownerUnread).flatMap(([reason, some]) =>
      warnOfJobs(
        some,
        'ownerUnread',
        `Sluice cannot tell whether a controller will create this work again, because ${reason}`,
      ),
    ),
  ];
}

/** Launchers go on creating jobs, whatever becomes of their last one or of its queue. */
export function launcherWarnings(work: readonly WorkRecord[], fateOfNewJobs: string): Warning[] {
  const launchers = work
    .filter(({ createdBy }) => createdBy && adapterFor(createdBy).role === 'launcher')
    .map(({ createdBy, ...one }) => ({ ...one, topOwner: createdBy }));
  return warnOfJobs(launchers, 'launcherGoesOn', `Left as it is, and goes on creating jobs${fateOfNewJobs}`);
}

/** For work whose jobs are about to be deleted. */
export function deletionWarnings(work: readonly WorkRecord[]): Warning[] {
  return [
    ...warnOfJobs(
      work.filter(isService),
      'serviceDeleted',
      'Deletes the whole service, with all of its replicas',
    ),
    ...groupedBy(work, (one) => adapterOf(one)?.onDelete).flatMap(([note, some]) =>
      warnOfJobs(some, 'deletedAlong', `${note} This concerns`),
    ),
  ];
}
