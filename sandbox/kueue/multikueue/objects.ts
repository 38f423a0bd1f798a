import type { KubeObject, Resource } from '@/lib/kube/types';
import type { Condition } from '../../kubernetes/types';
import { type Crd, defineCrd, schema } from '../../support/crds';
import type { KueueApi, Manifest } from '../objects';
import { GROUP } from '../types';

export const MULTIKUEUE = `${GROUP}/multikueue`;
export const ORIGIN_LABEL = `${GROUP}/multikueue-origin`;
export const PREBUILT_LABEL = `${GROUP}/prebuilt-workload-name`;
export const KUEUE_NAMESPACE = 'kueue-system';
export const SECRETS: Resource = { group: '', version: 'v1', plural: 'secrets' };

/** On a MultiKueueCluster: the stand-in imagines a worker that runs this many jobs at once. With 0 it is down. */
export const IMAGINED_SLOTS = 'sandbox.sluice.dev/slots';

type Source = { kubeConfig?: { location: string } };
export type WorkerCluster = KubeObject<Source & { clusterSource?: Source }, { conditions?: Condition[] }>;
export type WorkerConfig = KubeObject<{ clusters?: string[] }>;

/** MultiKueue's resources in one API version, and manifests for them. */
export class MultiKueueApi {
  readonly clusters: Resource;
  readonly configs: Resource;

  constructor(private readonly api: KueueApi) {
    this.clusters = { ...api.workloads, plural: 'multikueueclusters' };
    this.configs = { ...api.workloads, plural: 'multikueueconfigs' };
  }

  /** Its kubeconfig lies in the Secret of the same name. */
  cluster(name: string, imaginedSlots?: number): Manifest {
    const source = { kubeConfig: { locationType: 'Secret', location: name } };
    const annotations = imaginedSlots === undefined ? {} : { [IMAGINED_SLOTS]: String(imaginedSlots) };
    const metadata = { name, annotations };
    return {
      ...this.manifest('MultiKueueCluster', name, this.isOld ? source : { clusterSource: source }),
      metadata,
    };
  }

  config(name: string, clusters: string[]): Manifest {
    return this.manifest('MultiKueueConfig', name, { clusters });
  }

  /** It takes the MultiKueueConfig of the same name. */
  check(name: string): Manifest {
    const parameters = { apiGroup: GROUP, kind: 'MultiKueueConfig', name };
    return this.manifest('AdmissionCheck', name, { controllerName: MULTIKUEUE, parameters });
  }

  crds(): Crd[] {
    const { anything, list, object, string } = schema;
    const source = { [this.isOld ? 'kubeConfig' : 'clusterSource']: anything };
    return [
      defineCrd({
        resource: this.clusters,
        kind: 'MultiKueueCluster',
        namespaced: false,
        fields: { spec: object(source), status: object({ conditions: list(anything) }) },
      }),
      defineCrd({
        resource: this.configs,
        kind: 'MultiKueueConfig',
        namespaced: false,
        fields: { spec: object({ clusters: list(string) }, ['clusters']) },
      }),
    ];
  }

  private get isOld(): boolean {
    return this.api.version === 'v1beta1';
  }

  private manifest(kind: string, name: string, spec: object): Manifest {
    return { apiVersion: this.api.apiVersion, kind, metadata: { name }, spec };
  }
}
