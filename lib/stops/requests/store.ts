// Sluice writes QueueStops as its own account, so it first checks that the user may do all that the stop will do.

import { createHash } from 'node:crypto';
import { localViewer } from '@/lib/auth/local';
import type { Viewer } from '@/lib/auth/viewer';
import type { Cluster } from '@/lib/cluster/cluster';
import { describeRight, type Right } from '@/lib/kube/access';
import { isKubeError } from '@/lib/kube/errors';
import type { Resource } from '@/lib/kube/types';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import { plural } from '@/lib/model/common/words';
import { namePart, parseQueueId } from '@/lib/model/queues/queue-id';
import { confirmByWatch } from '@/lib/operations/read-back';
import { QUEUE_STOPS_RESOURCE, type StopSpec } from '@/lib/stops/resource/definition';
import { sponsorOf } from '@/lib/stops/resource/notes';
import { firstAction, isFinished, isOver, sameTimes, type StopRecord } from '@/lib/stops/resource/record';
import { READ_ONLY_REASON, type ViewerContext } from '@/lib/viewer/context';
import { findStop, rightsForStop, rightsToEnd, UNSEEN_QUEUES_REASON } from '../describe';
import { recordNow } from '../history';
import { cutShortRecord } from '../history/events';

const REPEAT_WAIT_MS = 2_000;

export async function review(cluster: Cluster, viewer: Viewer, rights: Right[]): Promise<void> {
  const lacking = await viewer.firstLacking(cluster, rights);
  if (lacking) throw new Problem('forbidden', `You lack ${describeRight(lacking)}.`);
}

export async function checkOwnAccount(
  cluster: Cluster,
  verb: string,
  steps: Right[],
  { group, plural: resource }: Resource = QUEUE_STOPS_RESOURCE,
): Promise<void> {
  const lacking = await localViewer().firstLacking(cluster, [{ verb, group, resource }, ...steps]);
  if (!lacking) return;
  throw new Problem(
    'stopsUnavailable',
    `Sluice cannot carry out this stop: the account that it runs as lacks ${describeRight(lacking)}.`,
  );
}

/** Throws unless the user may create this stop, and Sluice can carry it out. */
export async function checkMayStop(
  { cluster, readOnly }: ViewerContext,
  viewer: Viewer,
  spec: StopSpec,
): Promise<void> {
  if (readOnly) throw new Problem('readOnly', READ_ONLY_REASON);
  const rights = rightsForStop(cluster, spec);
  await review(cluster, viewer, rights);
  const fault =
    cluster.stops.fault ??
    (cluster.actions.installed ? undefined : 'Stops need the record of actions. Run "sluice install".');
  if (fault) throw new Problem('stopsUnavailable', fault);
  await checkOwnAccount(cluster, 'create', rights);
  if (cluster.stops.all().filter((stop) => !isFinished(stop)).length >= LIMITS.unfinishedStops)
    throw new Problem(
      'tooMany',
      `The cluster has ${plural(LIMITS.unfinishedStops, 'stop')} already. End some first.`,
    );
}

/** The part of a name that says which queues it is for. */
export function subjectOfName({ queues = [], selector }: Pick<StopSpec, 'queues' | 'selector'>): string {
  const [only, ...others] = selector ? [] : queues;
  return namePart((only && others.length === 0 ? parseQueueId(only)?.name : undefined) ?? 'queues');
}

/** The same request gets the same name, so that a double click or a retry makes one stop, on any replica. */
function nameOf(spec: StopSpec, user: string, repeat: number): string {
  const digest = createHash('sha256')
    .update(JSON.stringify([spec, user, repeat]))
    .digest('hex');
  const verb = spec.then === 'Delete' ? 'delete' : firstAction(spec);
  return `${verb}-${subjectOfName(spec)}-${digest.slice(0, 8)}`;
}

/** For a spec that has passed `checkMayStop`. `fresh` is false where the same stop was there already. */
export async function storeStop(
  { cluster }: ViewerContext,
  viewer: Viewer,
  spec: StopSpec,
  dryRun: boolean,
): Promise<{ stop: StopRecord; fresh: boolean }> {
  const user = await viewer.nameIn(cluster);
  const sponsor = sponsorOf(user, dryRun ? undefined : await viewer.subjectIn(cluster));
  for (let repeat = 0; ; repeat++) {
    const name = nameOf(spec, user, repeat);
    const held = cluster.stops.get(name);
    if (held && (isOver(held, cluster.clock.now()) || !sameTimes(held.spec, spec))) continue;
    if (held) return { stop: held, fresh: false };
    try {
      const creating = cluster.stops.create(name, spec, sponsor, dryRun);
      const stop = await (dryRun
        ? creating
        : confirmByWatch(cluster, creating, () => cluster.stops.get(name)));
      if (!dryRun) cluster.logger.info({ cluster: cluster.name, stop: name, user, spec }, 'stop created');
      return { stop, fresh: true };
    } catch (error) {
      if (!isKubeError(error, 'conflict')) throw error;
      await cluster.until(() => cluster.stops.get(name) !== undefined, REPEAT_WAIT_MS);
      const twin = cluster.stops.get(name);
      if (!twin) throw error;
      return { stop: twin, fresh: false };
    }
  }
}

/** Resolves to false if the stop was already over. */
export async function endStop(
  context: ViewerContext,
  viewer: Viewer,
  name: string,
  via: string,
): Promise<boolean> {
  const { cluster } = context;
  if (context.readOnly) throw new Problem('readOnly', READ_ONLY_REASON);
  const { record, stop } = findStop(context, name);
  if (isOver(record, cluster.clock.now())) return false;
  if (stop.end.reason === UNSEEN_QUEUES_REASON) throw new Problem('forbidden', UNSEEN_QUEUES_REASON);
  await review(cluster, viewer, rightsToEnd(cluster, record));
  await checkOwnAccount(cluster, 'patch', []);
  const user = await viewer.nameIn(cluster);
  const ending = cluster.stops.end(record, user, via).then(() => user);
  await confirmByWatch(cluster, ending, () => cluster.stops.get(name)?.endedBy);
  await recordNow(cluster, cutShortRecord({ ...record, endedBy: user, endedVia: via }, cluster.clock.now()));
  cluster.logger.info({ cluster: cluster.name, stop: name, user }, 'stop ended');
  return true;
}
