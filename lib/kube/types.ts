import { KubeError } from './errors';

export interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
  controller?: boolean;
  blockOwnerDeletion?: boolean;
}

export interface ManagedFieldsEntry {
  manager?: string;
  operation?: string;
  subresource?: string;
  time?: string;
  fieldsV1?: Record<string, unknown>;
}

export interface ObjectMeta {
  name: string;
  namespace?: string;
  uid: string;
  resourceVersion: string;
  generation?: number;
  creationTimestamp: string;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: OwnerReference[];
  managedFields?: ManagedFieldsEntry[];
}

/** Only `metadata` has a guaranteed shape. Validate the rest before relying on it. */
export interface KubeObject<Spec = unknown, Status = unknown> {
  apiVersion?: string;
  kind?: string;
  metadata: ObjectMeta;
  spec?: Spec;
  status?: Status;
}

export interface KubeList<T> {
  metadata: { resourceVersion: string; continue?: string };
  items: T[];
}

/** One served version of a kind. The core group is the empty string. */
export interface Resource {
  group: string;
  version: string;
  plural: string;
}

/** A kind whose version is left to discovery; the preferred version comes first. */
export interface ResourceFamily {
  group: string;
  versions: string[];
  plural: string;
}

export interface ObjectAddress {
  name: string;
  namespace?: string | undefined;
  subresource?: string;
}

export function objectKey({ namespace, name }: ObjectAddress): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** The name that kubectl and RBAC messages use, such as `workloads.kueue.x-k8s.io`. */
export function qualifiedName({ group, plural }: Pick<Resource, 'group' | 'plural'>): string {
  return group ? `${plural}.${group}` : plural;
}

export function apiVersionOf({ group, version }: Pick<Resource, 'group' | 'version'>): string {
  return group ? `${group}/${version}` : version;
}

export function parseApiVersion(apiVersion: string): Pick<Resource, 'group' | 'version'> {
  const [version = '', group = ''] = apiVersion.split('/').reverse();
  return { group, version };
}

/** A URL resolves `.` and `..` even when escaped, and anyone can put those names in an owner reference. */
function pathSegment(name: string): string {
  if (name === '.' || name === '..')
    throw new KubeError('rejected', `"${name}" is not a valid Kubernetes name`);
  return encodeURIComponent(name);
}

export function groupPath({ group, version }: Pick<Resource, 'group' | 'version'>): string {
  return `${group ? `/apis/${pathSegment(group)}` : '/api'}/${pathSegment(version)}`;
}

export function resourcePath(resource: Resource, address: Partial<ObjectAddress> = {}): string {
  const parts = [
    ...(address.namespace ? ['namespaces', address.namespace] : []),
    resource.plural,
    ...(address.name ? [address.name] : []),
    ...(address.subresource ? [address.subresource] : []),
  ];
  return `${groupPath(resource)}/${parts.map(pathSegment).join('/')}`;
}

export const PODS: Resource = { group: '', version: 'v1', plural: 'pods' };
export const EVENTS: Resource = { group: '', version: 'v1', plural: 'events' };
export const NAMESPACES: Resource = { group: '', version: 'v1', plural: 'namespaces' };
export const LEASES: Resource = { group: 'coordination.k8s.io', version: 'v1', plural: 'leases' };
