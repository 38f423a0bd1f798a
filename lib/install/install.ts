import { queueActionDefinition } from '@/lib/cluster/queue-action';
import type { KubeClient } from '@/lib/kube/client';
import { type AddOn, DEFINITIONS } from '@/lib/kube/custom-resource';
import { discover } from '@/lib/kube/discovery';
import { KubeError, unless } from '@/lib/kube/errors';
import type { KubeObject } from '@/lib/kube/types';
import { pause } from '@/lib/model/common/clock';
import { SCHEDULERS } from '@/lib/schedulers';
import { queueStopDefinition } from '@/lib/stops/resource/definition';
import { scheduleDefinition } from '@/lib/stops/resource/schedule-definition';

const ESTABLISH = { attempts: 300, everyMs: 100 };
const REMOVE = { attempts: 1200, everyMs: 250 };

/** All that Sluice adds to a cluster. Without a client, for the schedulers' current versions. */
export async function addOns(client: KubeClient | undefined): Promise<AddOn[]> {
  const perScheduler = await Promise.all(
    SCHEDULERS.map(
      (scheduler) => scheduler.addOns?.(async (family) => client && discover(client, family)) ?? [],
    ),
  );
  return [queueActionDefinition(), queueStopDefinition(), scheduleDefinition(), ...perScheduler.flat()];
}

export function nameOf({ object }: AddOn): string {
  return `${object.kind} ${object.metadata.name}`;
}

async function awaitEstablished(client: KubeClient, addOn: AddOn): Promise<void> {
  type Definition = KubeObject<unknown, { conditions?: { type: string; status: string }[] | null }>;
  for (let attempt = 0; attempt < ESTABLISH.attempts; attempt++) {
    const { status } = await client.get<Definition>(DEFINITIONS, addOn.object.metadata);
    if (
      status?.conditions?.some((condition) => condition.type === 'Established' && condition.status === 'True')
    )
      return;
    await pause(client.clock, ESTABLISH.everyMs);
  }
  throw new KubeError('timeout', `the API server did not establish ${nameOf(addOn)}`);
}

/** Resolves to false where the cluster is too old to have the object's kind. Safe to repeat. */
export async function install(client: KubeClient, addOn: AddOn): Promise<boolean> {
  const applied = await unless(
    client.apply(addOn.resource, addOn.object.metadata, addOn.object, { force: true }),
    'notFound',
  );
  if (addOn.resource === DEFINITIONS) await awaitEstablished(client, addOn);
  return applied !== undefined;
}

/** A deleted CRD stays until its objects are gone, and cannot be installed again until then. */
export async function awaitRemoved(client: KubeClient, addOn: AddOn): Promise<void> {
  for (let attempt = 0; attempt < REMOVE.attempts; attempt++) {
    if (!(await unless(client.get(addOn.resource, addOn.object.metadata), 'notFound'))) return;
    await pause(client.clock, REMOVE.everyMs);
  }
  throw new KubeError(
    'timeout',
    `${nameOf(addOn)} is still being deleted; a finalizer may be keeping one of its objects`,
  );
}

/** Resolves to whether it was there. */
export async function uninstall(client: KubeClient, addOn: AddOn): Promise<boolean> {
  return (
    (await unless(
      client.delete(addOn.resource, addOn.object.metadata).then(() => true),
      'notFound',
    )) ?? false
  );
}
