import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { reviewAccess } from '@/lib/auth/rbac/reviews';
import type { KubeClient } from '@/lib/kube/client';
import type { Resource } from '@/lib/kube/types';
import { waitFor } from '@/sandbox/support/wait';

const FOLDER = path.join(import.meta.dirname, '..', '..', 'deploy', 'chart', 'roles');
const GROUP = 'rbac.authorization.k8s.io';
const rbac = (plural: string): Resource => ({ group: GROUP, version: 'v1', plural });

export interface Rule {
  apiGroups: string[];
  resources: string[];
  verbs: string[];
  resourceNames?: string[];
}

const SHIPPED_ROLES: { metadata: { name: string }; rules: Rule[] }[] = readdirSync(FOLDER).map((file) =>
  parse(readFileSync(path.join(FOLDER, file), 'utf8')),
);

export async function installRoles(kube: KubeClient) {
  await Promise.all(SHIPPED_ROLES.map((role) => kube.apply(rbac('clusterroles'), role.metadata, role)));
}

export function defineRole(kube: KubeClient, name: string, rules: object[]) {
  return kube.create(rbac('clusterroles'), { metadata: { name }, rules });
}

/** Binds a ClusterRole to a user, or to `group:NAME`, and waits until it is in force. Resolves to its undoing. */
export async function bind(kube: KubeClient, role: string, who: string, namespace?: string) {
  const group = /^group:(.*)/.exec(who)?.[1];
  const resource = rbac(namespace ? 'rolebindings' : 'clusterrolebindings');
  const { metadata } = await kube.create(resource, {
    metadata: { generateName: `${role}-`, namespace },
    roleRef: { apiGroup: GROUP, kind: 'ClusterRole', name: role },
    subjects: [{ apiGroup: GROUP, kind: group ? 'Group' : 'User', name: group ?? who }],
  });
  const { rules } = await kube.get<{ rules: (Rule & { nonResourceURLs?: string[] })[] }>(
    rbac('clusterroles'),
    { name: role },
  );
  const { verbs, apiGroups, resources, resourceNames, nonResourceURLs } = rules.at(-1)!;
  const question = nonResourceURLs
    ? { path: nonResourceURLs[0]! }
    : { verb: verbs[0]!, group: apiGroups[0]!, resource: resources[0]!, name: resourceNames?.[0], namespace };
  const allowed = () => reviewAccess(kube, { user: who, groups: group ? [group] : [] }, question);
  await waitFor(`${role} to be bound`, allowed);
  return async () => {
    await kube.delete(resource, metadata);
    await waitFor(`${role} to be unbound`, async () => !(await allowed()));
  };
}

/** Gives an account the roles that every Sluice needs, and the named opt-ins, such as `records`. */
export async function bindServer(kube: KubeClient, account: string, ...optIns: string[]) {
  await Promise.all([
    bind(kube, 'sluice-server', account),
    bind(kube, 'sluice-server-leases', account, 'default'),
    ...optIns.map((optIn) => bind(kube, `sluice-server-${optIn}`, account)),
  ]);
}
