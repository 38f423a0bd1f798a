import { apiVersionOf, parseApiVersion, type ResourceFamily } from '@/lib/kube/types';
import { parseQueueId, queueId } from '@/lib/model/queues/queue-id';
import type { EditedField } from '@/lib/model/quota/vocabulary';
import type { Editable, QuotaEditor } from '@/lib/schedulers/editor';
import { newObject, servedResource } from '@/lib/schedulers/shared/read';
import { fieldAt } from '@/lib/schedulers/shared/spec-fields';
import type { SpecIndex } from '@/lib/schedulers/shared/spec-index';
import {
  CLUSTER_QUEUE_PREFIX,
  CLUSTER_QUEUES,
  COHORT_PREFIX,
  COHORTS,
  FLAVORS,
  GROUP,
  LOCAL_QUEUE_PREFIX,
  LOCAL_QUEUES,
} from '../resources';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';
import { cautionsOf } from './cautions';
import { projection } from './projection';
import { teamOf } from './team';
import { termsOf, withTerms } from './terms';

const FIGURES = ['nominal', 'borrowingLimit', 'lendingLimit'] as const;
const QUEUE_FIELDS: EditedField[] = [
  ...FIGURES,
  'cohort',
  'weight',
  'queueingStrategy',
  'withinClusterQueue',
  'reclaimWithinCohort',
  'borrowWithinCohort',
];

const KINDS: { kind: string; prefix: string; family: ResourceFamily; fields: EditedField[] }[] = [
  { kind: 'ClusterQueue', prefix: CLUSTER_QUEUE_PREFIX, family: CLUSTER_QUEUES, fields: QUEUE_FIELDS },
  { kind: 'Cohort', prefix: COHORT_PREFIX, family: COHORTS, fields: [...FIGURES, 'parent', 'weight'] },
  { kind: 'LocalQueue', prefix: LOCAL_QUEUE_PREFIX, family: LOCAL_QUEUES, fields: [] },
  { kind: 'ResourceFlavor', prefix: 'resourceflavor', family: FLAVORS, fields: [] },
];

export function quotaEditor(state: KueueState, specs: SpecIndex): QuotaEditor<KueueQueue, KueueWork> {
  const { records, cohorts, admissionResources } = state;

  function editable(id: string): Editable | undefined {
    const { prefix, namespace, name = '' } = parseQueueId(id) ?? {};
    const found = KINDS.find((one) => one.prefix === prefix && one.fields.length > 0);
    if (!found || namespace) return undefined;
    return {
      id,
      name,
      kind: found.kind,
      fields: found.fields,
      resource: servedResource(state, found.family),
    };
  }

  return {
    specs,
    editable,
    kinds: KINDS.map(({ kind }) => kind),
    recognize({ apiVersion = '', kind, metadata }) {
      const { group, version } = parseApiVersion(apiVersion);
      const found = KINDS.find((one) => one.kind === kind);
      if (!found || group !== GROUP) return undefined;
      const address = {
        name: metadata.name,
        namespace: kind === 'LocalQueue' ? (metadata.namespace ?? 'default') : undefined,
      };
      const resource = { group, version, plural: found.family.plural };
      return {
        ...address,
        id: queueId({ prefix: found.prefix, ...address }),
        kind: found.kind,
        fields: found.fields,
        resource,
      };
    },
    implied(id) {
      const { kind, name = '', resource } = editable(id) ?? {};
      const isNamed = resource && kind === 'Cohort' && cohorts.names().includes(name);
      return isNamed ? newObject(apiVersionOf(resource), kind, { name }, {}) : undefined;
    },
    choices() {
      const queues = [...records.queues()].filter(({ kind }) => kind === 'ClusterQueue');
      const parents = cohorts.names();
      return {
        kind: 'ClusterQueue',
        fields: QUEUE_FIELDS,
        makesLocalQueues: true,
        flavors: [...admissionResources.flavors.keys()],
        resources: [
          ...queues.flatMap(({ quotas }) => quotas.map(({ resource }) => resource)),
          ...cohorts.resources(),
        ],
        queues: [
          ...queues.map(({ id }) => id),
          ...parents.map((name) => queueId({ prefix: COHORT_PREFIX, name })),
        ],
        parents,
      };
    },
    termsOf,
    withTerms,
    movedFigures: ['nominal'],
    // A manifest that leaves `stopPolicy` out does not end a hold.
    applied: (manifest, live) => ({
      ...manifest,
      spec: { stopPolicy: fieldAt(live.spec, ['stopPolicy']), ...(manifest.spec as object) },
    }),
    project: (objects) => projection(state, objects),
    cautions: (edits) => cautionsOf(state, edits),
    hasTaken: ({ active }) => active?.current ?? false,
    team: (request, original) => teamOf(state, request, original),
  };
}
