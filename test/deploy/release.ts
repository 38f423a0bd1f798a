import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import type { KubeObject } from '@/lib/kube/types';
import type { Sandbox } from '@/sandbox';
import type { Workspace } from '@/sandbox/support/workspace';
import { startSluice } from '../support/sluice';

const namespace = 'sluice';
const core = (plural: string) => ({ group: '', version: 'v1', plural });
const DEPLOYMENTS = { group: 'apps', version: 'v1', plural: 'deployments' };

export interface Pod {
  metadata: { annotations?: Record<string, string> };
  spec: {
    serviceAccountName: string;
    volumes: { name: string; configMap?: { name: string } }[];
    containers: {
      args: string[];
      env: { name: string; valueFrom: { secretKeyRef: { name: string; key: string; optional: boolean } } }[];
      volumeMounts: { name: string; mountPath: string }[];
    }[];
  };
}

/** Has the API server log each request of Sluice's own account. */
export function auditFlags(workspace: Workspace) {
  const rules = [{ level: 'Metadata', users: [`system:serviceaccount:${namespace}:sluice`] }];
  const policy = workspace.write(
    'audit.json',
    JSON.stringify({ apiVersion: 'audit.k8s.io/v1', kind: 'Policy', rules }),
  );
  return [`--audit-policy-file=${policy}`, `--audit-log-path=${path.join(workspace.dir, 'audit.log')}`];
}

/** What that account asked for and had no right to. Sluice gets by without much, so its answers would not tell. */
export function refusals({ workspace }: Sandbox) {
  const lines = readFileSync(path.join(workspace.dir, 'audit.log'), 'utf8').split('\n').slice(0, -1);
  if (lines.length === 0) throw new Error('The audit log is empty');
  const refused = lines
    .map((line) => JSON.parse(line))
    .filter(({ responseStatus }) => responseStatus?.code === 403);
  return [...new Set(refused.map(({ verb, requestURI }) => `${verb} ${requestURI.split('?')[0]}`))];
}

export async function secretOf({ kube }: Sandbox, name: string) {
  const secret = await kube.get<KubeObject & { data: Record<string, string> }>(core('secrets'), {
    namespace,
    name,
  });
  return Object.fromEntries(Object.entries(secret.data).map(([key, value]) => [key, atob(value)]));
}

export async function tokenOf({ kube }: Sandbox, account: string) {
  const { status } = await kube.json<{ status: { token: string } }>({
    method: 'POST',
    path: `/api/v1/namespaces/${namespace}/serviceaccounts/${account}/token`,
    body: { spec: {} },
  });
  return status.token;
}

/** Writes the files of the pod's ConfigMaps, and gives its arguments with their paths here. */
async function withMounts({ kube, workspace }: Sandbox, { volumes, containers }: Pod['spec']) {
  let { args } = containers[0]!;
  for (const { name, mountPath } of containers[0]!.volumeMounts) {
    const { configMap } = volumes.find((volume) => volume.name === name)!;
    if (!configMap) continue;
    const { binaryData } = await kube.get<{ binaryData: Record<string, string> }>(core('configmaps'), {
      namespace,
      name: configMap.name,
    });
    for (const [file, content] of Object.entries(binaryData)) {
      const here = path.join(workspace.dir, file);
      writeFileSync(here, content, 'base64');
      args = args.map((arg) => arg.replace(`${mountPath}/${file}`, here));
    }
  }
  return args;
}

/** Runs what a kubelet would for the installed Deployment: its arguments, its Secret's keys and its account's token. */
export async function startReplica(sandbox: Sandbox) {
  const { spec } = await sandbox.kube.get<KubeObject<{ template: Pod }>>(DEPLOYMENTS, {
    namespace,
    name: 'sluice',
  });
  const { serviceAccountName, containers } = spec!.template.spec;
  const [command, ...args] = await withMounts(sandbox, spec!.template.spec);
  if (command !== 'serve') throw new Error(`The Deployment runs "${command}"`);

  const env: Record<string, string> = {};
  for (const { name, valueFrom } of containers[0]!.env) {
    const { secretKeyRef } = valueFrom;
    const value = (await secretOf(sandbox, secretKeyRef.name))[secretKeyRef.key];
    if (value) env[name] = value;
    else if (!secretKeyRef.optional) throw new Error(`The Secret has no ${secretKeyRef.key}`);
  }

  const config = parse(readFileSync(sandbox.kubeconfig, 'utf8'));
  config.users[0].user = { token: await tokenOf(sandbox, serviceAccountName) };
  const kubeconfig = sandbox.workspace.write(`${crypto.randomUUID()}.kubeconfig`, JSON.stringify(config));
  // Only the address differs from the pod's.
  return startSluice({ kubeconfig, env, args: [...args, '--host=127.0.0.1', '--port=0'] });
}
