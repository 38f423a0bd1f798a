// The pods that a manifest asks for. Each kind's adapter reads them as Kueue's integration of that kind does:
// https://github.com/kubernetes-sigs/kueue/tree/v0.19.2/pkg/controller/jobs

import { podRequests, podTemplate } from '@/lib/kube/pod-requests';
import type { ResourceFamily } from '@/lib/kube/types';
import { type Amounts, parseQuantity } from '@/lib/model/common/quantity';
import { type Field, quote } from './field';

export interface PodTemplate {
  metadata: Record<string, unknown>;
  spec: Record<string, unknown> & { containers: object[] };
}

export interface PodSet {
  name: string;
  count: number;
  template: PodTemplate;
}

export interface JobPods {
  sets: PodSet[];
  /** Set where the job has so many copies of `sets`, each admitted by itself. */
  replicas?: number | undefined;
  /** The PriorityClass that the job names for itself, before those of its pods. */
  priorityClass?: string | undefined;
  /** How many pods its operator asks a gang scheduler to start together. Absent where the operator asks nothing. */
  gang?: number | 'all' | undefined;
}

export interface Reference extends ResourceFamily {
  kind: string;
  name: string;
  namespaced: boolean;
}

export interface Surroundings {
  /** An object that the job refers to: from the same manifest, or else from the cluster. */
  find(reference: Reference): Promise<Field | 'missing' | 'unreadable'>;
  /** The pods of a job inside this one. Undefined for a kind that has none. */
  podsOf(inner: Field): Promise<JobPods | undefined>;
}

const RESOURCE_NAME = /^(cpu|memory|ephemeral-storage|hugepages-\w+|[a-z0-9][a-z0-9.-]*\/[a-z0-9][\w.-]*)$/i;
// Kubernetes caps a quantity at this.
const MAX_QUANTITY = 2 ** 63;

export function checkQuantity(field: Field): void {
  const amount = parseQuantity(field.value);
  if (amount === undefined)
    throw field.fault(`must be a quantity such as 2, 500m or 4Gi, not ${quote(field.value)}`);
  if (amount < 0) throw field.fault('must not be negative');
  if (amount > MAX_QUANTITY) throw field.fault('is larger than any quantity that Kubernetes takes');
}

export function checkAmounts(list: Field): void {
  for (const resource of Object.keys(list.object())) {
    if (!RESOURCE_NAME.test(resource) || (!resource.includes('/') && /^[^-]*[A-Z]/.test(resource)))
      throw list.fault(
        `has ${quote(resource)}, which is no resource. Use cpu, memory, ephemeral-storage or a full name such as nvidia.com/gpu`,
      );
    checkQuantity(list.at(resource));
  }
}

/** A misspelt `requests` would otherwise read as a job that asks for nothing. */
export function checkResources(resources: Field): void {
  const odd = Object.keys(resources.object()).find((key) => !['requests', 'limits', 'claims'].includes(key));
  if (odd) throw resources.fault(`has no field ${quote(odd)}. It takes requests and limits`);
  for (const list of ['requests', 'limits']) checkAmounts(resources.at(list));
}

export function templateAt(template: Field): PodTemplate {
  const spec = template.at('spec');
  const containers = spec.at('containers').items();
  if (containers.length === 0) throw spec.at('containers').fault('is missing');
  for (const one of [spec, ...containers, ...spec.at('initContainers').items()])
    checkResources(one.at('resources'));
  checkAmounts(spec.at('overhead'));
  const selector = spec.at('nodeSelector');
  for (const label of Object.keys(selector.object())) selector.at(label).text();
  return {
    metadata: template.at('metadata').object(),
    spec: { ...spec.object(), containers: containers.map((one) => one.object()) },
  };
}

export function podSet(name: string, count: number, template: Field): PodSet {
  return { name, count, template: templateAt(template) };
}

/** Of one of its pods. */
export function requestsOf({ template }: PodSet): Amounts {
  return podRequests(podTemplate.parse(template));
}

export function countPods(sets: PodSet[]): number {
  return sets.reduce((sum, { count }) => sum + count, 0);
}

/** The manifest of the job that a launcher creates, with the labels and annotations of `marks`. */
export function launched(apiVersion: string, kind: string, marks: Field, spec: Field): object {
  return { apiVersion, kind, metadata: marks.at('metadata').object(), spec: spec.object() };
}
