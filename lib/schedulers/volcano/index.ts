import { rightsOn } from '@/lib/kube/access';
import type { ObjectMeta } from '@/lib/kube/types';
import { queueId } from '@/lib/model/queue-id';
import type { Driver, DriverContext, Scheduler } from '../scheduler';
import { idFromKey } from '../shared/read';
import { stampOf, stands } from './attribution';
import { hasActed, refusalOf, rightsFor } from './availability';
import { lockedOutBy } from './blockers';
import { checkUpDriver } from './check-up';
import { WaitingCommands } from './commands';
import { flowOf } from './flow';
import { planFor } from './plan';
import { quotaOf } from './quota';
import { quotaTrees } from './quota-trees';
import { readQueue } from './read-queue';
import { ANY_RELEASE, describeRelease, fetchRelease, narrowByRoot } from './release';
import { COMMANDS, JOBS, QUEUE_PREFIX, QUEUES, ROOT_QUEUE } from './resources';
import { standingOf } from './standing';
import { stopTraits } from './stop-traits';
import type { VolcanoQueue, VolcanoWork, VolcanoWorld } from './types';
import { workDriver } from './work-driver';
import { type PriorityClasses, workFeeds } from './work-feeds';

const ROOT_ID = queueId({ prefix: QUEUE_PREFIX, name: ROOT_QUEUE });

function linksOfPod({ namespace, ownerReferences = [], annotations = {} }: ObjectMeta): string[] {
  const group = annotations['scheduling.k8s.io/group-name'];
  const queue = annotations['volcano.sh/queue-name'] ?? annotations['scheduling.volcano.sh/queue-name'];
  return [
    ...ownerReferences.map(({ uid }) => uid),
    ...(group ? [`group:${namespace}/${group}`] : []),
    ...(queue ? [queueId({ prefix: QUEUE_PREFIX, name: queue })] : []),
  ];
}

function attach(context: DriverContext<VolcanoQueue, VolcanoWork>): Driver<VolcanoQueue, VolcanoWork> {
  const { writer, client, signal, commandNamespace } = context;
  const commands = new WaitingCommands();
  const priorityClasses: PriorityClasses = new Map();
  let bySchema = ANY_RELEASE;
  const world: VolcanoWorld = {
    ...context.world,
    commandNamespace,
    release: () => narrowByRoot(bySchema, context.world.records.queue(ROOT_ID) !== undefined),
  };

  return {
    feeds: [
      {
        family: QUEUES,
        role: 'queues',
        upsert: (object) => writer.putQueue(readQueue(object)),
        remove: (key) => writer.removeQueue(idFromKey(QUEUE_PREFIX, key)),
      },
      ...workFeeds(writer, priorityClasses),
      commands.feed,
    ],
    async inspect() {
      const found = await fetchRelease(client, signal);
      if (found && (found.min !== bySchema.min || found.max !== bySchema.max)) {
        bySchema = found;
        context.touchAll();
      }
      return found !== undefined;
    },
    release: () => describeRelease(world.release()),
    familyOf: () => QUEUES,
    readQueue,
    standing: (queue) => standingOf(world, queue),
    flow: (queue) => flowOf(world, queue),
    quota: (queue, tally) => quotaOf(world, queue, tally),
    quotaTrees: (resource, counted) => quotaTrees(world, resource, counted),
    extraActions: (queue) => (lockedOutBy(world, queue).length > 0 ? ['repair'] : []),
    refusal: (queue, action) => refusalOf(world, queue, action),
    rights: (queue, action) => rightsFor(world, queue, action),
    plan: (queue, intent) => planFor(world, queue, intent),
    hasActed: (queue, action, target) => hasActed(world, queue, action, target),
    stands,
    stamp: stampOf,
    drainsByRecord: true,
    checkUp: checkUpDriver(world),
    endedBy: ({ stateOwners }) => stateOwners[0]?.manager ?? 'a Command',
    changedBy: ({ stateOwners, closedByParent }) => ({
      manager: stateOwners[0]?.manager ?? 'a Command',
      follows: closedByParent,
    }),
    work: workDriver(world, priorityClasses),
    linksOfPod,
    linksOfWork: ({ uid, namespace, group }) => [uid, ...(group ? [`group:${namespace}/${group}`] : [])],
    upkeep: () => commands.withdrawals(world.now()),
  };
}

export const volcano: Scheduler<VolcanoQueue, VolcanoWork> = {
  name: 'volcano',
  title: 'Volcano',
  idForms: { [QUEUE_PREFIX]: { namespaced: false } },
  writes: {
    inCluster: rightsOn(QUEUES, 'patch', 'delete'),
    inNamespace: [...rightsOn(COMMANDS, 'create', 'delete'), ...rightsOn(JOBS, 'patch', 'delete')],
  },
  stopTraits,
  attach,
};
