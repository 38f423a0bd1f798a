// What the cases of test/workloads.test.ts share: one control plane and one server.

import { expect } from 'vitest';
import type { WorkloadList } from '@/lib/model/workloads/workload';
import { JOBS } from '@/sandbox/kubernetes/types';
import { type ClusterQueueOutline, type JobOutline, KUEUE } from '@/sandbox/kueue/objects';
import { type Sluice, startSluice } from '../support/sluice';
import { Workloads } from '../support/workloads';
import { startWorld, type World } from '../support/world';

export let world: World;
export let sluice: Sluice;

export async function setUp() {
  world = await startWorld([{ name: 'watcher' }]);
  sluice = await startSluice({ kubeconfig: world.sandbox.kubeconfig });
}

export async function tearDown() {
  await sluice?.stop();
  await world?.sandbox.stop();
}

/** A queue with room for two jobs, in a namespace of the same name. */
export async function team(namespace: string, outline?: Partial<ClusterQueueOutline>) {
  const { kube } = world.sandbox;
  await world.kueueQueue(namespace, outline);
  const work = new Workloads({ api: sluice.api, namespace, expect });
  const namesOf = ({ workloads }: WorkloadList) => workloads.map(({ owner }) => owner?.name);
  return {
    work,
    /** One after the other, each until Sluice shows it in this state. */
    async submit(state: string, names: string[], jobOutline?: JobOutline) {
      for (const name of names) {
        await world.submit(namespace, name, jobOutline);
        await work.expectShown(name, { state });
      }
    },
    names: async (query = {}) => namesOf(await sluice.api.workloads({ namespace, sort: 'name', ...query })),
    jobs: async () => (await kube.list(JOBS, { namespace })).map(({ metadata }) => metadata.name),
    setQuota: (value: number) =>
      kube.patch(KUEUE.clusterQueues, { name: namespace }, [
        { op: 'replace', path: '/spec/resourceGroups/0/flavors/0/resources/0/nominalQuota', value },
      ]),
  };
}

export const numbered = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, at) => `${prefix}-${at}`);
