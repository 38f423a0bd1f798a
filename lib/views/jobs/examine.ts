// From the objects that a search has read to their workloads, or to the reason that they have none.

import type { BoundedReader } from '@/lib/kube/bounded-reader';
import type { KubeObject } from '@/lib/kube/types';
import { inScope } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import type { Unqueued } from '@/lib/model/workloads/job-search';
import type { ChainLink, SearchContext, SearchRules, UnqueuedJob } from '@/lib/schedulers/search';
import { adapterFor } from '@/lib/schedulers/shared/owners';
import { hasEnded, isScaledToZero, isSuspended, objectsOf } from '@/lib/schedulers/shared/unqueued';
import { redactMessage } from '@/lib/viewer/redact-messages';
import type { FoundWork } from '@/lib/viewer/work-search';
import { readPodsOf } from './reads';
import type { Named } from './wanted';
import type { WorkIndex } from './work-index';

/** One scheduler, as one viewer searches it. */
export interface SearchedSource {
  rules: SearchRules;
  index: WorkIndex;
}

export interface Candidate extends UnqueuedJob {
  /** The object whose name matched the search. */
  named: Named;
  job: Named;
  createdBy: ChainLink | undefined;
}

export interface Finding {
  work: FoundWork[];
  unqueued?: Unqueued | undefined;
  /** The title of a scheduler that the job is meant for, but whose work in its namespace is not known. */
  notWatched?: string;
}

/** Only when this is true does a workload's absence from the records mean that it does not exist. */
function knowsAllWork({ index: { from } }: SearchedSource, namespace: string): boolean {
  const { source, access } = from;
  return (
    source.watches.covers(namespace) &&
    source.watches.countsAreCurrent &&
    inScope(access.workScope(source), namespace)
  );
}

function contextOf({ index }: SearchedSource, namespace: string, reader: BoundedReader): SearchContext {
  const { source, access } = index.from;
  return {
    reader,
    schedulerState: source.schedulerState,
    priorityClasses: source.driver.work.priorityClasses(),
    queue(id) {
      const queue = source.store.queue(id);
      // A tenant is told the state of a queue that their own pod names, as of one that their workload names.
      if (!access.discloses && !access.listsQueue(source, { namespace: queue?.namespace })) return 'unknown';
      return queue ?? (source.watches.knowsAllQueues ? 'missing' : 'unknown');
    },
    hasWorkNamed: (name) => index.named(namespace, name).length > 0,
  };
}

/** The reason, if the job is in a state for which no scheduler creates a workload. */
function atRest({ chain }: Candidate): Unqueued | undefined {
  const objects = chain.flatMap(({ object }) => object ?? []);
  const [first] = chain;
  if (objects.some(({ metadata }) => metadata.deletionTimestamp))
    return { code: 'ended', message: 'It is being deleted.' };
  if (objects.some(hasEnded)) return { code: 'ended', message: 'It has ended, and has no workload.' };
  if (objects.some(isScaledToZero))
    return { code: 'noPods', message: 'It is scaled to 0 replicas.', nextStep: 'Scale it up.' };
  if (!first?.object || adapterFor(first).role !== 'launcher') return undefined;
  return isSuspended(first.object)
    ? { code: 'noRuns', message: 'It is suspended, and creates no jobs.', nextStep: 'Resume it.' }
    : { code: 'noRuns', message: 'None of its jobs waits or runs now.' };
}

function withoutQueue(sources: SearchedSource[]): Unqueued {
  return {
    code: 'noQueue',
    message: 'It was not submitted to any queue, so none holds it back or counts it.',
    nextStep: `To queue it, submit it again: ${sources.map(({ rules }) => rules.howToSubmit).join('; ')}.`,
  };
}

async function explain(
  source: SearchedSource,
  job: UnqueuedJob,
  reader: BoundedReader,
): Promise<Omit<Finding, 'work'>> {
  const { access, source: scheduled } = source.index.from;
  if (!knowsAllWork(source, job.namespace)) return { notWatched: scheduled.scheduler.title };
  const found = await source.rules.explain(job, contextOf(source, job.namespace, reader));
  const queue = scheduled.store.queue(found.queue ?? '');
  return {
    unqueued: {
      ...found,
      scheduler: scheduled.scheduler.name,
      schedulerMessage: redactMessage(access, found.schedulerMessage),
      queue: queue && access.seesQueue(scheduled, queue) ? queue.id : undefined,
    },
  };
}

export async function examine(
  candidate: Candidate,
  sources: SearchedSource[],
  reader: BoundedReader,
): Promise<Finding> {
  const { namespace, chain, createdBy, named } = candidate;
  const visible = sources.filter(({ index: { from } }) =>
    inScope(from.access.workScope(from.source), namespace),
  );
  const ofPod = (pod: KubeObject): FoundWork[] => visible.flatMap(({ index }) => index.ofPod(pod));
  const owned =
    [...chain, ...(createdBy ? [createdBy] : [])]
      .map((link) => visible.flatMap(({ index }) => index.ofOwner(namespace, link)))
      .find(({ length }) => length > 0) ?? [];
  const top = named.kind === 'Pod' ? undefined : chain.at(-1)?.object;
  const selected = top ? await readPodsOf(reader, top) : [];
  const pods = [...new Map([...candidate.pods, ...selected].map((pod) => [pod.metadata.uid, pod])).values()];
  const linked = pods.flatMap(ofPod);
  const live = pods.filter((pod) => !hasEnded(pod) && !pod.metadata.deletionTimestamp);

  for (const source of sources) {
    const hasWork = (pod: KubeObject): boolean => source.index.ofPod(pod).length > 0;
    const loose = live.filter((pod) => source.rules.holdsBack(pod) && !hasWork(pod));
    if (loose.length === 0) continue;
    const { unqueued, notWatched } = await explain(source, { namespace, chain, pods: loose }, reader);
    const work = (named.kind === 'Pod' ? linked : [...owned, ...linked]).filter((one) =>
      isUnfinished(one.work.state),
    );
    return { work, notWatched, unqueued: unqueued && { ...unqueued, pods: unqueued.pods ?? loose.length } };
  }

  const work = named.kind === 'Pod' && linked.length > 0 ? linked : [...owned, ...linked];
  if (work.length > 0) return { work };
  const resting = atRest(candidate);
  if (resting) return { work, unqueued: resting };
  const job = { namespace, chain, pods: live };
  const meant = sources.find(({ rules }) => objectsOf(job).some((object) => rules.claims(object)));
  return meant ? { work, ...(await explain(meant, job, reader)) } : { work, unqueued: withoutQueue(sources) };
}
