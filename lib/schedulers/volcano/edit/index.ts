import { apiVersionOf } from '@/lib/kube/types';
import { parseQueueId, queueId } from '@/lib/model/queues/queue-id';
import type { EditedField } from '@/lib/model/quota/vocabulary';
import type { Editable, QuotaEditor } from '@/lib/schedulers/editor';
import { newObject } from '@/lib/schedulers/shared/read';
import { SAMPLE_JOB, samplePod } from '@/lib/schedulers/shared/sample-pod';
import { fieldAt } from '@/lib/schedulers/shared/spec-fields';
import type { SpecIndex } from '@/lib/schedulers/shared/spec-index';
import { JOBS, QUEUE_PREFIX, QUEUES } from '../resources';
import type { VolcanoState } from '../state';
import { cascades } from '../tree';
import type { VolcanoQueue, VolcanoWork } from '../types';
import { cautionsOf } from './cautions';
import { projection } from './projection';
import { termsOf, withTerms } from './terms';

export function quotaEditor(state: VolcanoState, specs: SpecIndex): QuotaEditor<VolcanoQueue, VolcanoWork> {
  const fields = (): EditedField[] => [
    'capability',
    'deserved',
    'guarantee',
    ...(cascades(state) ? (['parent'] as const) : []),
    'weight',
    'priority',
  ];
  const named = (name: string): Editable => ({
    id: queueId({ prefix: QUEUE_PREFIX, name }),
    kind: 'Queue',
    name,
    resource: QUEUES,
    fields: fields(),
  });
  return {
    specs,
    editable(id) {
      const address = parseQueueId(id);
      return address?.prefix === QUEUE_PREFIX && !address.namespace ? named(address.name) : undefined;
    },
    kinds: ['Queue'],
    recognize: ({ apiVersion, kind, metadata }) =>
      apiVersion === apiVersionOf(QUEUES) && kind === 'Queue' ? named(metadata.name) : undefined,
    choices() {
      const queues = [...state.records.queues()].filter(({ namespace }) => !namespace);
      return {
        kind: 'Queue',
        fields: fields(),
        makesLocalQueues: false,
        flavors: null,
        resources: queues.flatMap(({ capability, deserved }) => Object.keys({ ...capability, ...deserved })),
        queues: queues.map(({ id }) => id),
        parents: queues.map(({ name }) => name),
      };
    },
    termsOf,
    withTerms,
    movedFigures: ['capability', 'deserved'],
    // The controller gives a queue without a parent `root`.
    applied: (manifest, live) => ({
      ...manifest,
      spec: { parent: fieldAt(live.spec, ['parent']), ...(manifest.spec as object) },
    }),
    project: (objects) => projection(state, objects),
    cautions: (edits) => cautionsOf(state, edits),
    // Nothing tells that the scheduler has seen an edit. It reads the queues afresh in each cycle.
    hasTaken: ({ phase }) => phase !== undefined,
    team: ({ name, namespaces }, original) => ({
      objects: [newObject(apiVersionOf(QUEUES), 'Queue', { name }, original?.spec ?? { weight: 1 })],
      queueIn: () => named(name).id,
      sampleJob: (requests) => ({
        apiVersion: apiVersionOf(JOBS),
        kind: 'Job',
        metadata: { name: `${SAMPLE_JOB}job`, namespace: namespaces?.[0] },
        spec: {
          queue: name,
          schedulerName: 'volcano',
          tasks: [{ name: 'main', replicas: 1, template: samplePod(requests) }],
        },
      }),
    }),
  };
}
