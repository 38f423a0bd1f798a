import { number, shape } from '@/lib/kube/lenient';
import { podRequests, podTemplate } from '@/lib/kube/pod-requests';
import { shareAmounts } from '@/lib/model/common/quantity';
import type { OwnerAdapter } from '../adapter';
import { podSet } from '../pod-sets';

const replicatedSchema = shape({ spec: shape({ replicas: number, template: podTemplate }) });

/** What the kinds of `apps/v1` have in common. */
export const REPLICATED = {
  group: 'apps',
  versions: ['v1'],
  role: 'service',
  replacesPods: true,
  scalable: true,
  pods: (service) => ({
    sets: [podSet('main', 1, service.at('spec', 'template'))],
    replicas: service.at('spec', 'replicas').count() ?? 1,
  }),
  read(object) {
    const { replicas = 1, template } = replicatedSchema.parse(object).spec;
    return { replicas, podRequests: shareAmounts(podRequests(template)) };
  },
} satisfies Partial<OwnerAdapter>;

export const deployment: OwnerAdapter = {
  ...REPLICATED,
  kind: 'Deployment',
  plural: 'deployments',
  shortNames: ['deploy'],
};

export const replicaSet: OwnerAdapter = {
  ...REPLICATED,
  kind: 'ReplicaSet',
  plural: 'replicasets',
  shortNames: ['rs'],
  nested: 'usually',
};
