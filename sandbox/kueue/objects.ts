import { apiVersionOf, type Resource } from '@/lib/kube/types';
import { type PodOutline, podTemplate } from '../kubernetes/pod-template';
import { type Job, JOB_KIND, POD_KIND } from '../kubernetes/types';
import {
  type ClusterQueue,
  GROUP,
  PRIORITY_LABEL,
  type Quantity,
  QUEUE_LABEL,
  type ResourceGroup,
  type ResourceQuota,
  type StopPolicy,
} from './types';

export type KueueVersion = 'v1beta1' | 'v1beta2';

/** Flavor to resource to its nominal quota, or to that with limits. All flavors cover the same resources. */
export type QuotaOutline = Record<string, Record<string, Quantity | Omit<ResourceQuota, 'name'>>>;

export interface ClusterQueueOutline extends Pick<
  ClusterQueue['spec'],
  'stopPolicy' | 'queueingStrategy' | 'preemption' | 'namespaceSelector'
> {
  quota: QuotaOutline;
  cohort?: string;
  checks?: string[];
}

export interface JobOutline extends PodOutline {
  /** The LocalQueue. */
  queue?: string;
  pods?: number;
  priorityClass?: string;
  labels?: Record<string, string>;
  ttlSeconds?: number;
}

export interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; labels?: Record<string, string> };
  [field: string]: unknown;
}

function resourceGroups(quota: QuotaOutline): ResourceGroup[] {
  const flavors = Object.entries(quota).map(([name, resources]) => ({
    name,
    resources: Object.entries(resources).map(([resource, amount]) => ({
      name: resource,
      ...(typeof amount === 'object' ? amount : { nominalQuota: amount }),
    })),
  }));
  const [first] = flavors;
  return first ? [{ coveredResources: first.resources.map(({ name }) => name), flavors }] : [];
}

/** A batch Job for Kueue. */
export function job(namespace: string, name: string, outline: JobOutline = {}): Manifest {
  const { queue, pods = 1, priorityClass } = outline;
  const labels = {
    ...outline.labels,
    ...(queue && { [QUEUE_LABEL]: queue }),
    ...(priorityClass && { [PRIORITY_LABEL]: priorityClass }),
  };
  return {
    ...JOB_KIND,
    metadata: { name, namespace, labels },
    spec: {
      parallelism: pods,
      completions: pods,
      backoffLimit: 0,
      ttlSecondsAfterFinished: outline.ttlSeconds,
      template: podTemplate(outline),
    },
  };
}

/** A Pod that is its own job. */
export function plainPod(namespace: string, name: string, outline: JobOutline): Manifest {
  const { metadata, spec } = job(namespace, name, outline);
  const { template } = spec as Job['spec'];
  return { ...POD_KIND, metadata: { ...template.metadata, ...metadata }, spec: template.spec };
}

/** Kueue's resources in one API version, and manifests for them. */
export class KueueApi {
  readonly clusterQueues: Resource;
  readonly localQueues: Resource;
  readonly workloads: Resource;
  readonly flavors: Resource;
  readonly cohorts: Resource;
  readonly admissionChecks: Resource;
  readonly priorityClasses: Resource;
  readonly apiVersion: string;
  /** The ClusterQueue's field that names its cohort. */
  readonly cohortField: 'cohort' | 'cohortName';
  /** The LocalQueue's field for what its admitted work uses. */
  readonly localUsageField: 'flavorUsage' | 'flavorsUsage';

  constructor(readonly version: KueueVersion) {
    const resource = (plural: string): Resource => ({ group: GROUP, version, plural });
    this.clusterQueues = resource('clusterqueues');
    this.localQueues = resource('localqueues');
    this.workloads = resource('workloads');
    this.flavors = resource('resourceflavors');
    this.cohorts = resource('cohorts');
    this.admissionChecks = resource('admissionchecks');
    this.priorityClasses = resource('workloadpriorityclasses');
    this.apiVersion = apiVersionOf(this.workloads);
    this.cohortField = version === 'v1beta1' ? 'cohort' : 'cohortName';
    this.localUsageField = version === 'v1beta1' ? 'flavorUsage' : 'flavorsUsage';
  }

  /** The newest version that a release serves. */
  static of(release: string): KueueApi {
    return new KueueApi(/^v0\.(\d|1[0-4])\./.test(release) ? 'v1beta1' : 'v1beta2');
  }

  clusterQueue(name: string, { quota, cohort, checks, ...rest }: ClusterQueueOutline): Manifest {
    return this.manifest('ClusterQueue', name, {
      namespaceSelector: {},
      resourceGroups: resourceGroups(quota),
      [this.cohortField]: cohort,
      admissionChecksStrategy: checks && { admissionChecks: checks.map((check) => ({ name: check })) },
      ...rest,
    });
  }

  localQueue(namespace: string, name: string, clusterQueue: string, stopPolicy?: StopPolicy): Manifest {
    return {
      ...this.manifest('LocalQueue', name, { clusterQueue, stopPolicy }),
      metadata: { name, namespace },
    };
  }

  flavor(name: string, nodeLabels?: Record<string, string>): Manifest {
    return this.manifest('ResourceFlavor', name, { nodeLabels });
  }

  cohort(name: string, { parent, quota = {} }: { parent?: string; quota?: QuotaOutline } = {}): Manifest {
    return this.manifest('Cohort', name, { parentName: parent, resourceGroups: resourceGroups(quota) });
  }

  /** Inactive until its controller reports: see `activateCheck`. */
  admissionCheck(name: string): Manifest {
    return this.manifest('AdmissionCheck', name, { controllerName: 'sandbox.sluice.dev/check' });
  }

  priorityClass(name: string, value: number): Manifest {
    return { ...this.manifest('WorkloadPriorityClass', name), value };
  }

  private manifest(kind: string, name: string, spec?: object): Manifest {
    return { apiVersion: this.apiVersion, kind, metadata: { name }, spec };
  }
}

export const KUEUE = new KueueApi('v1beta2');
