// What a workload's page reads from the cluster on demand, with the viewer's own rights.

import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import { eventsAbout } from '@/lib/kube/events';
import { showAsYaml } from '@/lib/kube/manifest';
import { readLog, readPod } from '@/lib/kube/pods';
import { toProblem } from '@/lib/kube/problem';
import { type KubeObject, PODS } from '@/lib/kube/types';
import { Problem } from '@/lib/model/common/problem';
import type { ClusterEvent, Notice } from '@/lib/model/common/schemas';
import { compareNames } from '@/lib/model/common/words';
import type { Why } from '@/lib/model/workloads/workload';
import type {
  Log,
  LogQuery,
  Pod,
  WorkloadAnswer,
  WorkloadDetail,
} from '@/lib/model/workloads/workload-detail';
import type { Reading } from '@/lib/schedulers/work';
import { redactMessage, redactMessages } from '@/lib/viewer/redact-messages';
import type { FoundWork } from '@/lib/viewer/work-search';
import { describeWorkInDetail } from './detail';
import { whyFromPods } from './pod-why';

const SHOWN_PODS = 500;
const NO_PODS: Why = {
  code: 'podsNotRunning',
  message: 'It is admitted, but has no pods yet. If that lasts, its events may say why.',
};

async function reading({ from, work }: FoundWork, client: KubeClient): Promise<Reading> {
  const found = await from.source.driver.work.read(client, work);
  if (!found) throw new Problem('notFound', 'The workload has just been deleted.');
  return found;
}

function isPodOf({ from, work }: FoundWork): (pod: KubeObject) => boolean {
  const { driver } = from.source;
  const links = new Set(driver.pods.linksOfWork(work));
  return ({ metadata }) => driver.pods.linksOfPod(metadata).some((link) => links.has(link));
}

async function podsOf(found: FoundWork, client: KubeClient, signal: AbortSignal): Promise<Pod[]> {
  const { from, work } = found;
  const labelSelector = from.source.driver.work.podSelector(work);
  const belongs = isPodOf(found);
  const pods: Pod[] = [];
  await client.listEach(PODS, { namespace: work.namespace, labelSelector, signal }, (pod) => {
    if (belongs(pod)) pods.push(readPod(pod));
  });
  const isWell = ({ ready, phase }: Pod): number => Number(ready || phase === 'Succeeded');
  return pods.sort((a, b) => isWell(a) - isWell(b) || compareNames(a.name, b.name));
}

async function eventsOf(
  client: KubeClient,
  namespace: string,
  uids: (string | undefined)[],
): Promise<ClusterEvent[]> {
  const lists = [...new Set(uids)].flatMap((uid) => (uid ? eventsAbout(client, { uid, namespace }) : []));
  return (await Promise.all(lists)).flat().sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}

function uidsOf({ objects }: Reading): string[] {
  return objects.map(({ metadata }) => metadata.uid);
}

function refinedWhy({ state, why }: WorkloadDetail, pods: Pod[] | 'none' | null): Why | undefined {
  const aboutPods =
    state === 'admitted' && (!why || why.code === 'podsNotRunning' || why.code === 'waitingForNodes');
  const fromPods = aboutPods && pods ? (pods === 'none' ? NO_PODS : whyFromPods(pods)) : undefined;
  if (fromPods) return { ...fromPods, schedulerMessage: fromPods.schedulerMessage ?? why?.schedulerMessage };
  return why;
}

/** A part that cannot be read is reported, and the other parts are still returned. */
export async function readWorkInFull(
  found: FoundWork,
  client: KubeClient,
  signal: AbortSignal,
): Promise<WorkloadAnswer> {
  const unread: Notice[] = [];
  const attempt = <Part>(code: string, part: Promise<Part>): Promise<Part | null> =>
    part.catch((error: unknown) => {
      const problem = toProblem(error);
      if (problem.code === 'internal' || problem.code === 'unauthenticated') throw error;
      unread.push({ code, message: problem.message });
      return null;
    });
  const [read, pods] = await Promise.all([
    attempt('object', reading(found, client)),
    attempt('pods', podsOf(found, client, signal)),
  ]);
  const events = read && (await attempt('events', eventsOf(client, found.work.namespace, uidsOf(read))));
  const history = read?.history(events ?? [], pods ?? []);
  const { access, source } = found.from;
  const workload = describeWorkInDetail({ ...found, work: source.store.work(found.work.uid) ?? found.work });
  // Without a selector its pods may only have gone unrecognized, and a worker's pods are in another cluster.
  const lacksPods = pods?.length === 0 && !workload.placement && source.driver.work.podSelector(found.work);
  const byPods = refinedWhy(workload, lacksPods ? 'none' : pods);
  // A likely leftover may have pods that wait after all. The scheduler's rules say whether that matters.
  const alive = byPods?.code === 'leftover' && pods ? whyFromPods(pods) : undefined;
  const why = history?.refine ? history.refine(alive ?? byPods) : byPods;
  return redactMessages(access, {
    workload: {
      ...workload,
      why: why && { ...why, schedulerMessage: redactMessage(access, why.schedulerMessage) },
    },
    timeline: history?.timeline ?? null,
    checks: history?.checks ?? null,
    conditions: history?.conditions ?? null,
    pods: pods?.slice(0, SHOWN_PODS) ?? null,
    podCount: pods?.length ?? null,
    unread,
  });
}

/** Of the workload's own objects and of its job. */
export async function readWorkEvents(found: FoundWork, client: KubeClient): Promise<ClusterEvent[]> {
  const { namespace, owner } = found.work;
  const uids = [...uidsOf(await reading(found, client)), owner?.uid];
  return redactMessages(found.from.access, await eventsOf(client, namespace, uids));
}

export async function readWorkYaml(found: FoundWork, client: KubeClient): Promise<string> {
  const { objects } = await reading(found, client);
  return objects
    .map((object) => showAsYaml({ ...object, status: redactMessages(found.from.access, object.status) }))
    .join('---\n');
}

export async function readWorkLog(
  found: FoundWork,
  client: KubeClient,
  query: LogQuery,
  signal: AbortSignal,
): Promise<Log> {
  const address = { namespace: found.work.namespace, name: query.pod };
  const object = await unless(client.get(PODS, address), 'notFound');
  if (!object || !isPodOf(found)(object))
    throw new Problem('notFound', `The workload has no pod ${query.pod}.`);
  const { node, containers } = readPod(object);
  // The API server would answer with an empty log.
  if (!node)
    throw new Problem('clusterRefused', `The pod ${query.pod} is on no node yet, and so has no log.`);
  return readLog(client, address, { ...query, container: query.container ?? containers[0] ?? '' }, signal);
}
