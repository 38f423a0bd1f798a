// What the cases of test/actions.test.ts share: one control plane and two replicas.

import type { BatchAnswer } from '@/lib/model/actions/batch';
import { type Sandbox, startSandbox } from '@/sandbox';
import type { Api } from '../support/api';
import { type Sluice, startSluice } from '../support/sluice';

export const WAIT = { waitSeconds: 120 };
export let sandbox: Sandbox;
export let replicas: [Sluice, Sluice];
export let api: Api;

export const start = (...args: string[]) =>
  startSluice({ kubeconfig: sandbox.kubeconfig, args: ['--command-timeout', '120', ...args] });
export const batch = (body: object) => api.post<BatchAnswer>('/api/v1/batches', body);
export const outcomes = ({ results }: BatchAnswer) =>
  results.map(({ outcome, problem }) => problem?.code ?? outcome);

export async function setUp() {
  sandbox = await startSandbox({
    kueue: true,
    volcano: true,
    users: [{ name: 'holder', groups: ['system:masters'] }],
  });
  const first = await start();
  replicas = [first, await start()];
  api = first.api;
}

export async function tearDown() {
  await Promise.all(replicas.map((replica) => replica.stop()));
  await sandbox.stop();
}
