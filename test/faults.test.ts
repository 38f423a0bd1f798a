import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { accountCases } from './faults/account';
import { apiServerCases } from './faults/api-server';
import { crdCases } from './faults/crds';
import {
  beginCase,
  churn,
  endCase,
  expectRecount,
  proxy,
  sandbox,
  server,
  setUp,
  tearDown,
} from './faults/scene';
import { viewerCases } from './faults/viewers';

beforeAll(setUp);
beforeEach(beginCase);
afterEach(endCase);
afterAll(tearDown);

describe('the API server', apiServerCases);
describe("Sluice's own account", accountCases);

it("shows the cluster's words when Kueue's webhook is down", async () => {
  const hooks = {
    group: 'admissionregistration.k8s.io',
    version: 'v1',
    plural: 'validatingwebhookconfigurations',
  };
  const rule = {
    apiGroups: ['kueue.x-k8s.io'],
    apiVersions: ['*'],
    operations: ['UPDATE'],
    resources: ['clusterqueues'],
  };
  // The proxy speaks no TLS, so every call to this hook fails.
  const clientConfig = { url: `https://127.0.0.1:${proxy.port}/validate` };
  const webhooks = [
    {
      name: 'vclusterqueue.kb.io',
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
      rules: [rule],
      clientConfig,
    },
  ];
  await sandbox.kube.create(hooks, {
    apiVersion: `${hooks.group}/v1`,
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name: 'down' },
    webhooks,
  });
  const refusal = {
    status: 502,
    detail: expect.stringContaining('failed calling webhook "vclusterqueue.kb.io"'),
    steps: [],
  };
  await expect
    .poll(async () => (await server.api.act('clusterqueue:main', { action: 'hold', dryRun: true })).body)
    .toMatchObject(refusal);
  expect((await server.api.act('clusterqueue:main', { action: 'hold' })).body).toMatchObject(refusal);
  expect((await server.api.queue('clusterqueue:main'))?.own.stop).toBe('none');
  await sandbox.kube.delete(hooks, { name: 'down' });
  await churn();
  await expectRecount();
});

describe('viewers', viewerCases);
describe('the CRDs', crdCases);
