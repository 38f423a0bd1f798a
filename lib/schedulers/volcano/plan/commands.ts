import { deadlineOf, REQUEST_LABEL } from '@/lib/kube/requests';
import { apiVersionOf, type KubeObject, type ObjectMeta, type Resource } from '@/lib/kube/types';
import type { Write } from '@/lib/schedulers/plan';
import type { Feed } from '@/lib/schedulers/scheduler';
import { COMMANDS, JOBS, QUEUES } from '../resources';
import type { VolcanoQueue, VolcanoWork } from '../types';

function command(
  action: string,
  namespace: string,
  resource: Resource,
  kind: string,
  { name, uid }: { name: string; uid: string },
): Write {
  const target = { apiVersion: apiVersionOf(resource), kind, name, uid };
  // Named after its target, so that a second one in flight fails by itself, also from another replica.
  const address = { namespace, name: `sluice-${uid}` };
  // The controller goes by the name alone. Only the owner reference keeps a Command from outliving its target.
  const object = {
    apiVersion: apiVersionOf(COMMANDS),
    kind: 'Command',
    metadata: { ...address, ownerReferences: [target] },
    action,
    target,
  };
  return { verb: 'request', resource: COMMANDS, address, object };
}

export function queueCommand(
  action: 'OpenQueue' | 'CloseQueue',
  queue: VolcanoQueue,
  namespace: string,
): Write {
  return command(action, namespace, QUEUES, 'Queue', queue);
}

export function jobCommand(action: 'AbortJob' | 'ResumeJob', work: VolcanoWork): Write {
  return {
    ...command(action, work.namespace, JOBS, 'Job', work),
    ...(action === 'AbortJob' && { stops: work.uid }),
  };
}

/** Our Commands that no controller has taken yet. Volcano would run them whenever it came back. */
export class WaitingCommands {
  private readonly commands = new Map<string, ObjectMeta>();

  readonly feed: Feed = {
    family: COMMANDS,
    role: 'extra',
    labelSelector: REQUEST_LABEL,
    upsert: ({ metadata }: KubeObject, key) => this.commands.set(key, metadata),
    remove: (key) => this.commands.delete(key),
  };

  /** Deletes Commands that are past their deadline, in case their sender died before withdrawing them. */
  withdrawals(now: number): Write[] {
    return [...this.commands.values()]
      .filter((metadata) => deadlineOf(metadata) < now)
      .map(({ namespace, name, uid }) => ({
        verb: 'delete',
        resource: COMMANDS,
        address: { namespace, name },
        uid,
      }));
  }
}
