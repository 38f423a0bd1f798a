import { rightsOn } from '@/lib/kube/access';
import type { ObjectMeta } from '@/lib/kube/types';
import { queueId } from '@/lib/model/queues/queue-id';
import type { Driver, DriverContext, Scheduler } from '../scheduler';
import { idFromKey } from '../shared/read';
import { SpecIndex } from '../shared/spec-index';
import { admissionDriver } from './admission/driver';
import { quotaEditor } from './edit';
import { fitDriver } from './fit';
import { planFor } from './plan';
import { hasActed, refusalOf, rightsFor } from './plan/availability';
import { backlogOf } from './plan/backlog';
import { WaitingCommands } from './plan/commands';
import { stopTraits } from './plan/stop-traits';
import { quotaOf } from './quota';
import { Ledger } from './quota/ledger';
import { quotaTrees } from './quota/trees';
import { EVICTION_EVENTS, preemptionNotices } from './read/evictions';
import { queueNamed } from './read/part';
import { SchedulerConfiguration } from './read/plugins';
import { readQueue } from './read/queue';
import { type PriorityClasses, workFeeds } from './read/work-feeds';
import { ANY_RELEASE, describeRelease, fetchRelease, narrowByRoot } from './release';
import {
  COMMANDS,
  JOBS,
  NAMESPACE_QUEUE_PREFIX,
  NAMESPACE_QUEUES,
  QUEUE_PREFIX,
  QUEUES,
  ROOT_QUEUE,
} from './resources';
import type { VolcanoState } from './state';
import { queueStatusOf } from './status';
import { stampOf, stands } from './status/attribution';
import { lockedOutBy } from './status/blockers';
import { doctorDriver } from './status/doctor';
import { flowOf } from './status/flow';
import type { VolcanoQueue, VolcanoWork } from './types';
import { workDriver } from './work-driver';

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
  const { writer, client, signal, commandNamespace } = context;
  const { records } = context.schedulerState;
  const configuration = new SchedulerConfiguration(() => context.touchAll());
  const specs = new SpecIndex();
  const ledger = new Ledger();
  const commands = new WaitingCommands();
  const priorityClasses: PriorityClasses = new Map();
  let bySchema = ANY_RELEASE;
  const schedulerState: VolcanoState = {
    ...context.schedulerState,
    commandNamespace,
    ledger,
    release: () => narrowByRoot(bySchema, records.queue(ROOT_ID) !== undefined),
    plugins: () => configuration.plugins,
    hardware: context.hardware,
  };

  return {
    feeds: [
      specs.following(
        {
          family: QUEUES,
          role: 'queues',
          upsert: (object) => writer.putQueue(readQueue(object)),
          remove: (key) => writer.removeQueue(idFromKey(QUEUE_PREFIX, key)),
        },
        QUEUE_PREFIX,
      ),
      ...workFeeds({ ...context, records, ledger, classes: priorityClasses }),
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
    ],
    async inspect() {
      const found = await fetchRelease(client, signal);
      if (found && (found.min !== bySchema.min || found.max !== bySchema.max)) {
        bySchema = found;
        context.touchAll();
      }
      return found !== undefined;
    },
    release: () => describeRelease(schedulerState.release()),
    familyOf: ({ namespace }) => (namespace ? NAMESPACE_QUEUES : QUEUES),
    readQueue,
    queueStatus: (queue) => queueStatusOf(schedulerState, queue),
    flow: (queue) => flowOf(schedulerState, queue),
    preemptionNotices: () => preemptionNotices(schedulerState.feed(EVICTION_EVENTS).status),
    quota: {
      ofQueue: (queue, tally) => quotaOf(schedulerState, queue, tally),
      trees: (resource, counted) => quotaTrees(schedulerState, resource, counted),
    },
    editor: quotaEditor(schedulerState, specs),
    readsHardware: true,
    admission: admissionDriver(schedulerState),
    actions: {
      extra: (queue) => (lockedOutBy(schedulerState, queue).length > 0 ? ['repair'] : []),
      refusal: (queue, action) => refusalOf(schedulerState, queue, action),
      rights: (queue, action) => rightsFor(schedulerState, queue, action),
      plan: (queue, intent) => planFor(schedulerState, queue, intent),
      backlog: (queue) => backlogOf(schedulerState, queue),
      hasActed: (queue, action, target) => hasActed(schedulerState, queue, action, target),
      upkeep: () => commands.withdrawals(schedulerState.now()),
    },
    attribution: {
      stands,
      stamp: stampOf,
      drainsByRecord: true,
      endedBy: ({ stateOwners }) => stateOwners[0]?.manager ?? 'a Command',
      changedBy: ({ stateOwners, closedByParent }) => ({
        manager: stateOwners[0]?.manager ?? 'a Command',
        follows: closedByParent,
      }),
    },
    pods: {
      linksOfPod,
      linksOfWork: ({ uid, namespace, group }) => [uid, ...(group ? [`group:${namespace}/${group}`] : [])],
    },
    doctor: doctorDriver(schedulerState),
    fit: fitDriver(schedulerState, priorityClasses),
    work: workDriver(schedulerState, priorityClasses),
  };
}

export const volcano: Scheduler<VolcanoQueue, VolcanoWork> = {
  name: 'volcano',
  title: 'Volcano',
  idForms: { [QUEUE_PREFIX]: { namespaced: false }, [NAMESPACE_QUEUE_PREFIX]: { namespaced: true } },
  writes: {
    inCluster: rightsOn(QUEUES, 'patch', 'delete', 'create'),
    inNamespace: [...rightsOn(COMMANDS, 'create', 'delete'), ...rightsOn(JOBS, 'patch', 'delete')],
  },
  stopTraits,
  attach,
};
