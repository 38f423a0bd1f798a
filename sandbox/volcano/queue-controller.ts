import { messageOf, unless } from '@/lib/kube/errors';
import type { BackendContext } from '../backend';
import { wouldChange } from '../support/conditions';
import { ControlLoop } from '../support/control-loop';
import { recordEvent } from '../support/objects';
import {
  type Command,
  COMMANDS,
  POD_GROUPS,
  type PodGroup,
  type Queue,
  QUEUE_KIND,
  QUEUES,
  type QueueState,
} from './kinds';
import type { Behaviour } from './releases';
import { type Request, Requests } from './requests';

const CLOSED_BY_PARENT = 'volcano.sh/closed-by-parent';
const WRITE = { fieldManager: 'queue-controller' };
// Releases that update the status, counters and all, name no field manager, and so go by their program's name.
const UPDATE = { fieldManager: 'vc-controller-manager' };

function isShut(queue: Queue): boolean {
  return queue.status?.state === 'Closed' || queue.status?.state === 'Closing';
}

function isClosedByParent(queue: Queue): boolean {
  return queue.metadata.annotations?.[CLOSED_BY_PARENT] === 'true';
}

export function queueController({ kube, caches }: BackendContext, behaviour: Behaviour): ControlLoop {
  const queues = caches.of<Queue>(QUEUES);
  const groups = caches.of<PodGroup>(POD_GROUPS);
  const commands = caches.of<Command>(COMMANDS);
  const requests = new Requests();

  const groupsOf = ({ metadata }: Queue): PodGroup[] =>
    groups.all().filter(({ spec }) => spec?.queue === metadata.name);
  const childrenOf = ({ metadata }: Queue): Queue[] =>
    queues.all().filter(({ spec }) => spec?.parent === metadata.name);
  // Any PodGroup counts, whatever its phase.
  const shutState = (queue: Queue): QueueState => (groupsOf(queue).length === 0 ? 'Closed' : 'Closing');
  const report = (queue: Queue, type: 'Normal' | 'Warning', reason: string, message: string): Promise<void> =>
    recordEvent(kube, QUEUE_KIND, queue, { component: 'vc-controller-manager', type, reason, message });

  async function writeState(queue: Queue, state: QueueState): Promise<void> {
    const { name } = queue.metadata;
    const address = { name, subresource: 'status' };
    if (behaviour.appliesState) {
      // Without force, so whoever else has written the state locks the controller out.
      const applied = { ...QUEUE_KIND, metadata: { name }, status: { state } };
      if (state !== queue.status?.state)
        queues.keep(await kube.apply<Queue>(QUEUES, address, applied, WRITE));
      return;
    }
    const counters = ['Pending', 'Inqueue', 'Running', 'Unknown'].map((phase) => [
      phase.toLowerCase(),
      groupsOf(queue).filter(({ status }) => status?.phase === phase).length || null,
    ]);
    const status: object = { state, ...Object.fromEntries(counters) };
    if (wouldChange(queue.status, status))
      queues.keep(await kube.patch<Queue>(QUEUES, address, { status }, UPDATE));
  }

  async function markClosedByParent({ metadata }: Queue, value: boolean): Promise<void> {
    const patch = { annotations: { [CLOSED_BY_PARENT]: String(value) } };
    if (wouldChange(metadata, patch))
      queues.keep(await kube.patch<Queue>(QUEUES, metadata, { metadata: patch }, WRITE));
  }

  async function closeWithParent(child: Queue): Promise<void> {
    await markClosedByParent(child, true);
    requests.add({ name: child.metadata.name, action: 'CloseQueue' });
  }

  async function warnOnFailure(
    queue: Queue,
    action: string,
    words: string,
    write: Promise<unknown>,
  ): Promise<void> {
    await write.catch(async (error: unknown) => {
      await report(queue, 'Warning', action, `${words} failed for ${messageOf(error)}`);
      throw error;
    });
  }

  /** Old releases begin with an ordinary update, which the webhook refuses while the queue is Closing. */
  async function updateThenWrite(queue: Queue, verb: 'Open' | 'Close', state: QueueState): Promise<void> {
    await warnOnFailure(
      queue,
      `${verb}Queue`,
      `${verb} queue`,
      kube.patch(QUEUES, queue.metadata, {}, WRITE),
    );
    await report(queue, 'Normal', `${verb}Queue`, `${verb} queue succeed`);
    await writeState(queue, state);
  }

  async function open(queue: Queue): Promise<void> {
    if (!behaviour.hierarchy) return updateThenWrite(queue, 'Open', 'Open');
    const parent = queue.spec?.parent ?? 'root';
    if (parent !== 'root' && isShut(await kube.get<Queue>(QUEUES, { name: parent }))) {
      throw new Error(
        `Failed to open queue ${queue.metadata.name} because its parent queue ${parent} is closing or closed. Open the parent queue first.`,
      );
    }
    for (const { metadata } of childrenOf(queue).filter(isClosedByParent)) {
      requests.add({ name: metadata.name, action: 'OpenQueue' });
    }
    const words = `Update queue status from ${queue.status?.state} to Open`;
    await warnOnFailure(queue, 'OpenQueue', words, writeState(queue, 'Open'));
    await markClosedByParent(queue, false);
  }

  async function close(queue: Queue): Promise<void> {
    if (!behaviour.hierarchy) return updateThenWrite(queue, 'Close', shutState(queue));
    if (queue.metadata.name === 'root') return;
    for (const child of childrenOf(queue)) if (!isShut(child)) await closeWithParent(child);
    await warnOnFailure(queue, 'CloseQueue', 'Close queue', writeState(queue, shutState(queue)));
    await report(queue, 'Normal', 'CloseQueue', 'Close queue succeed');
  }

  async function sync(queue: Queue): Promise<void> {
    const { name } = queue.metadata;
    const hasParent = behaviour.hierarchy && name !== 'root';
    if (hasParent && !queue.spec?.parent)
      await kube.patch(QUEUES, { name }, { spec: { parent: 'root' } }, WRITE);
    const state = queue.status?.state ?? 'Open';
    await writeState(queue, state === 'Closing' ? shutState(queue) : state);
    if (!hasParent || (queue.spec?.parent ?? 'root') === 'root') return;
    const parent = await kube.get<Queue>(QUEUES, { name: queue.spec?.parent ?? '' });
    if (isShut(parent) && !isShut(queue)) await closeWithParent(queue);
    if (!isShut(parent) && isShut(queue) && isClosedByParent(queue))
      requests.add({ name, action: 'OpenQueue' });
  }

  /** An open queue with an open parent has nothing to sync, unless its release counts PodGroups in the status. */
  function isSettled(name: string): boolean {
    const queue = queues.get(name);
    const isOpen = (each: Queue | undefined): boolean => each?.status?.state === 'Open';
    return !!behaviour.appliesState && isOpen(queue) && isOpen(queues.get(queue?.spec?.parent ?? ''));
  }

  async function handle({ name, action }: Request): Promise<void> {
    if (action === 'SyncQueue' && isSettled(name)) return;
    // Not from the cache, which may see a Command before the write to the queue that preceded it.
    const queue = await unless(kube.get<Queue>(QUEUES, { name }), 'notFound');
    if (!queue) return;
    if (action === 'OpenQueue' && (queue.status?.state ?? 'Open') !== 'Open') return open(queue);
    if (action === 'CloseQueue' && !isShut(queue)) return close(queue);
    return sync(queue);
  }

  async function giveUp({ name, action }: Request, error: unknown): Promise<void> {
    const queue = queues.get(name);
    const cause = `sync queue ${name} failed for ${messageOf(error)}, event is CommandIssued, action is ${action}`;
    if (queue) await report(queue, 'Warning', action, `${action} queue failed for ${cause}`);
  }

  return new ControlLoop('Volcano queue controller', [queues, groups, commands], async (loop) => {
    const watched = queues.all().map((queue) => {
      const members = groupsOf(queue).map(({ metadata, status }) => [metadata.uid, status?.phase]);
      const request = { name: queue.metadata.name, action: 'SyncQueue' };
      return [
        queue.metadata.uid,
        { fingerprint: JSON.stringify([queue.spec?.parent, members]), request },
      ] as const;
    });
    requests.addChanged(new Map(watched));
    await requests.takeCommands(commands, QUEUE_KIND);
    await requests.work(loop, { handle, giveUp });
  });
}
