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
import { Ledger } from './ledger';
import { NodeSizes } from './nodes';
import { planFor } from './plan';
import { SchedulerConfiguration } from './plugins';
import { quotaOf } from './quota';
import { quotaTrees } from './quota-trees';
import { queueNamed } from './read-part';
import { readQueue } from './read-queue';
import { ANY_RELEASE, describeRelease, fetchRelease, narrowByRoot } from './release';
import {
  COMMANDS,
  JOBS,
  NAMESPACE_QUEUE_PREFIX,
  NAMESPACE_QUEUES,
  NODES,
  QUEUE_PREFIX,
  QUEUES,
  ROOT_QUEUE,
} from './resources';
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
    ...(queue ? [queueNamed(queue, namespace)] : []),
  ];
}

function attach(context: DriverContext<VolcanoQueue, VolcanoWork>): Driver<VolcanoQueue, VolcanoWork> {
  const { writer, owners, client, signal, commandNamespace } = context;
  const { records } = context.world;
  const configuration = new SchedulerConfiguration(() => context.touchAll());
  const nodes = new NodeSizes(() => context.touchAll());
  const ledger = new Ledger();
  const commands = new WaitingCommands();
  const priorityClasses: PriorityClasses = new Map();
  let bySchema = ANY_RELEASE;
  const world: VolcanoWorld = {
    ...context.world,
    commandNamespace,
    ledger,
    release: () => narrowByRoot(bySchema, records.queue(ROOT_ID) !== undefined),
    plugins: () => configuration.plugins,
    // A list that is under way has only some of the nodes.
    hardware: () => (context.world.feed(NODES).status === 'connecting' ? undefined : nodes.hardware),
  };

  return {
    feeds: [
      {
        family: QUEUES,
        role: 'queues',
        upsert: (object) => writer.putQueue(readQueue(object)),
        remove: (key) => writer.removeQueue(idFromKey(QUEUE_PREFIX, key)),
      },
      ...workFeeds({ records, writer, owners, ledger, classes: priorityClasses }),
      {
        family: NAMESPACE_QUEUES,
        role: 'extra',
        moreQueues: true,
        namespaced: true,
        upsert: (object) => writer.putQueue(readQueue(object)),
        remove: (key) => writer.removeQueue(idFromKey(NAMESPACE_QUEUE_PREFIX, key)),
      },
      commands.feed,
      configuration.feed,
      nodes.feed,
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
    familyOf: ({ namespace }) => (namespace ? NAMESPACE_QUEUES : QUEUES),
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
  idForms: { [QUEUE_PREFIX]: { namespaced: false }, [NAMESPACE_QUEUE_PREFIX]: { namespaced: true } },
  writes: {
    inCluster: rightsOn(QUEUES, 'patch', 'delete'),
    inNamespace: [...rightsOn(COMMANDS, 'create', 'delete'), ...rightsOn(JOBS, 'patch', 'delete')],
  },
  stopTraits,
  attach,
};
