import type { Cluster } from '@/lib/cluster/cluster';
import { describeRight, type Right } from '@/lib/kube/access';
import { Problem } from '@/lib/model/common/problem';
import { compareNames } from '@/lib/model/common/words';
import type { Availability } from '@/lib/model/queues/queue';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import type { QueueStop, StopList } from '@/lib/model/stops/stop';
import type { StopScope, StopStep } from '@/lib/schedulers/stop-traits';
import { AUTHORIZED, SELECTOR_KINDS, type StopEntry, type StopSpec } from '@/lib/stops/resource/definition';
import {
  briefOf,
  firstAction,
  isFinished,
  isOver,
  selects,
  type StopRecord,
  wasCalledOff,
} from '@/lib/stops/resource/record';
import { READ_ONLY_REASON, type ViewerContext } from '@/lib/viewer/context';

export const UNSEEN_QUEUES_REASON = 'It also covers queues that you cannot see.';

/** The rights for each step on each queue, and for undoing it. A selector needs them on all queues of its kinds. */
export function rightsForStop(cluster: Cluster, spec: StopSpec): Right[] {
  const { queues = [], selector, consent = [] } = spec;
  const scopes: StopScope[] = [
    ...queues.flatMap((id) => parseQueueId(id) ?? []),
    ...(selector?.kinds ?? []).map((kind) => ({ prefix: SELECTOR_KINDS.get(kind) ?? '' })),
  ];
  const steps: StopStep[] = [firstAction(spec)];
  if (spec.drainAt) steps.push('drain');
  if (spec.then === 'Delete') steps.push('delete');
  const options = { consent, commandNamespace: cluster.commandNamespace };
  const rights = cluster.sources.flatMap(({ scheduler: { idForms, stopTraits } }) =>
    scopes
      .filter(({ prefix }) => Object.hasOwn(idForms, prefix))
      .flatMap((scope) => steps.flatMap((step) => stopTraits.rights(scope, step, options))),
  );
  return [...new Map(rights.map((right) => [JSON.stringify(right), right])).values()];
}

/** Ending a stop deletes nothing, so it takes only the rights that put the queues back. */
export function rightsToEnd(cluster: Cluster, { spec }: StopRecord): Right[] {
  return rightsForStop(cluster, { ...spec, then: 'Restore' });
}

/** The queues that a stop names, and those that it selects now. */
export function queueIdsOf({ sources }: Cluster, spec: Pick<StopSpec, 'queues' | 'selector'>): string[] {
  const selected = (spec.selector ? sources : []).flatMap(({ store }) =>
    [...store.queues()].filter((queue) => selects(spec, queue)),
  );
  return [...new Set([...(spec.queues ?? []), ...selected.map(({ id }) => id)])];
}

export function seesQueueId({ cluster, access }: ViewerContext, id: string): boolean {
  const source = cluster.sourceOf(id);
  const queue = source?.store.queue(id);
  return access.seesAll || Boolean(source && queue && access.seesQueue(source, queue));
}

function entriesOf(cluster: Cluster, { spec, status }: StopRecord): StopEntry[] {
  return status.queues ?? queueIdsOf(cluster, spec).map((id) => ({ id, result: 'Scheduled' }));
}

export function mayChange(
  { access, readOnly }: ViewerContext,
  { over, whole }: { over: boolean; whole: boolean },
  rights: () => Right[],
): Availability {
  if (readOnly) return { allowed: false, reason: READ_ONLY_REASON };
  if (over) return { allowed: false, reason: 'This stop has already ended.' };
  if (!whole) return { allowed: false, reason: UNSEEN_QUEUES_REASON };
  const lacking = access.lacks(rights());
  return lacking ? { allowed: false, reason: `You lack ${describeRight(lacking)}.` } : { allowed: true };
}

const AUTHORIZATIONS = { True: 'held', False: 'lost', Unknown: 'unknown' } as const;

export function authorizationOf(
  { status, sponsor }: StopRecord,
  seesAll: boolean,
): QueueStop['authorization'] {
  const condition = status.conditions?.find(({ type }) => type === AUTHORIZED);
  if (!condition || !sponsor) return undefined;
  // The right that is lacking can name another tenant's namespace.
  const vague = {
    True: condition.message,
    False: `${sponsor.user} no longer has the rights for this stop.`,
    Unknown: `Sluice cannot tell whether ${sponsor.user} still has the rights for this stop.`,
  };
  return {
    status: AUTHORIZATIONS[condition.status],
    message: seesAll ? condition.message : vague[condition.status],
    since: condition.lastTransitionTime,
  };
}

/** Undefined when the viewer may see none of its queues. */
export function describeStop(context: ViewerContext, stop: StopRecord): QueueStop | undefined {
  const { cluster, access } = context;
  const { seesAll } = access;
  const entries = entriesOf(cluster, stop).toSorted((a, b) => compareNames(a.id, b.id));
  const seen = entries.filter(({ id }) => seesQueueId(context, id));
  if (!seesAll && seen.length === 0) return undefined;
  const whole = seesAll || (seen.length === entries.length && !stop.spec.selector);
  const { conditions = [], endedAt } = stop.status;
  const over = isOver(stop, cluster.clock.now());
  return {
    ...briefOf(stop),
    cluster: cluster.name,
    schedule: stop.window?.schedule.name,
    selector: seesAll ? stop.spec.selector : undefined,
    ready: !over && seen.length > 0 && seen.every(({ result }) => result === 'InEffect'),
    ending: over && !isFinished(stop),
    endedAt,
    endedBy: stop.endedBy,
    calledOff: wasCalledOff(stop),
    movedBy: stop.lastMove?.user,
    authorization: over ? undefined : authorizationOf(stop, seesAll),
    // A message can name the queues around it, or another tenant's work.
    queues: seen.map(({ id, result, message, memory }) => ({
      id,
      result,
      message: seesAll ? message : undefined,
      before: memory?.before,
    })),
    conditions: (seesAll ? conditions : []).map(({ type, status, reason, message, lastTransitionTime }) => ({
      type,
      status,
      reason,
      message,
      since: lastTransitionTime,
    })),
    end: mayChange(context, { over, whole }, () => rightsToEnd(cluster, stop)),
    move:
      stop.spec.then === 'Delete'
        ? { allowed: false, reason: 'A delete that waits has no end and no drain.' }
        : mayChange(context, { over, whole }, () => rightsForStop(cluster, stop.spec)),
  };
}

/** A stop that the viewer may not see gets the same error as a missing one. */
export function findStop(context: ViewerContext, name: string): { record: StopRecord; stop: QueueStop } {
  const { stops } = context.cluster;
  const record = stops.get(name);
  const stop = record && describeStop(context, record);
  if (record && stop) return { record, stop };
  throw new Problem('notFound', `There is no stop of that name. ${stops.fault ?? ''}`.trim());
}

export function listStops(contexts: ViewerContext[]): StopList {
  const stops = contexts.flatMap((context) =>
    context.cluster.stops.all().flatMap((stop) => describeStop(context, stop) ?? []),
  );
  return {
    stops: stops.sort((a, b) => a.start.localeCompare(b.start) || compareNames(a.name, b.name)),
    unavailable: contexts.flatMap(({ cluster: { name, stops: store } }) =>
      store.fault ? [{ cluster: name, message: store.fault }] : [],
    ),
  };
}
