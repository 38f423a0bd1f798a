import { shareText } from '@/lib/model/common/intern';
import type { Author, GitOpsOwner, WorkOwner } from '@/lib/model/records';
import type { ManagedFieldsEntry, ObjectMeta } from './types';

export function ownsField({ fieldsV1 }: ManagedFieldsEntry, path: string[]): boolean {
  let fields: unknown = fieldsV1;
  for (const name of path) fields = (fields as Record<string, unknown> | undefined)?.[`f:${name}`];
  return fields !== undefined;
}

/** Who set a field to its present value, newest first. */
export function authorsOf({ managedFields = [] }: ObjectMeta, path: string[]): Author[] {
  return managedFields
    .filter((entry) => ownsField(entry, path))
    .map(({ manager = 'unknown', time }) => ({ manager, at: time }))
    .sort((a, b) => (b.at ?? '').localeCompare(a.at ?? ''));
}

/** The last field manager to write anything but a subresource. `managedFields` does not say who removed a field. */
export function lastEdit({ managedFields = [] }: ObjectMeta): Author | undefined {
  const edits = managedFields.filter(({ subresource }) => !subresource);
  const last = edits.sort((a, b) => (a.time ?? '').localeCompare(b.time ?? '')).at(-1);
  return last && { manager: last.manager ?? 'unknown', at: last.time };
}

export function ownersOf({ ownerReferences = [] }: ObjectMeta): WorkOwner[] {
  const controllers = ownerReferences.filter(({ controller }) => controller);
  const owners = controllers.length > 0 ? controllers : ownerReferences;
  return owners.map(({ apiVersion, kind, name, uid }) => ({
    apiVersion: shareText(apiVersion),
    kind,
    name,
    uid,
  }));
}

/** The owner marked as `controller`, if any. */
export function controllerOf(metadata: ObjectMeta): WorkOwner | undefined {
  return metadata.ownerReferences?.some(({ controller }) => controller) ? ownersOf(metadata)[0] : undefined;
}

export function gitOpsOwnerOf({
  labels = {},
  annotations = {},
  managedFields = [],
}: ObjectMeta): GitOpsOwner | undefined {
  const managedBy = (prefix: string): boolean =>
    managedFields.some(({ manager }) => manager?.startsWith(prefix));
  const application =
    annotations['argocd.argoproj.io/tracking-id']?.split(':')[0] ?? labels['argocd.argoproj.io/instance'];
  if (application || managedBy('argocd')) {
    return { tool: 'argo', name: application ?? labels['app.kubernetes.io/instance'] };
  }
  const kustomization = labels['kustomize.toolkit.fluxcd.io/name'];
  if (kustomization || managedBy('kustomize-controller'))
    return { tool: 'flux-kustomize', name: kustomization };
  const release = labels['helm.toolkit.fluxcd.io/name'];
  if (release || managedBy('helm-controller')) return { tool: 'flux-helm', name: release };
  // Last, as Flux's releases have it too. The label `managed-by: Helm` is also on what was only rendered.
  const helmRelease = annotations['meta.helm.sh/release-name'];
  return helmRelease ? { tool: 'helm', name: helmRelease } : undefined;
}

/** Whether `version` is `target` or later. Versions of one resource are counters. */
export function hasReached(version: string, target: string): boolean {
  return version.length === target.length ? version >= target : version.length > target.length;
}
