import { apiVersionOf, type KubeObject } from '@/lib/kube/types';
import { Problem } from '@/lib/model/common/problem';
import { queueId } from '@/lib/model/queues/queue-id';
import type { CreateRequest } from '@/lib/model/quota/change';
import type { Team } from '@/lib/schedulers/editor';
import { newObject, servedResource } from '@/lib/schedulers/shared/read';
import { SAMPLE_JOB, samplePod } from '@/lib/schedulers/shared/sample-pod';
import type { Fields } from '@/lib/schedulers/shared/spec-fields';
import { CLUSTER_QUEUES, LOCAL_QUEUE_PREFIX, NAMESPACE_NAME_LABEL, QUEUE_NAME_LABEL } from '../resources';
import type { KueueState } from '../state';

/** A ClusterQueue, and a LocalQueue in each of the team's namespaces. */
export function teamOf(state: KueueState, request: CreateRequest, original: KubeObject | undefined): Team {
  const { name, allNamespaces } = request;
  const [namespaces, local] = [request.namespaces ?? [], request.localQueue ?? name];
  if (namespaces.length === 0 && !allNamespaces)
    throw new Problem(
      'badRequest',
      "namespaces: name the team's, or admit all. A ClusterQueue that selects no namespace admits nothing.",
    );
  const apiVersion = apiVersionOf(servedResource(state, CLUSTER_QUEUES));
  const { stopPolicy, ...copied } = (original?.spec ?? {}) as Fields;
  const namespaceSelector = allNamespaces
    ? {}
    : { matchExpressions: [{ key: NAMESPACE_NAME_LABEL, operator: 'In', values: namespaces }] };
  return {
    objects: [
      newObject(apiVersion, 'ClusterQueue', { name }, { ...copied, namespaceSelector }),
      ...namespaces.map((namespace) =>
        newObject(apiVersion, 'LocalQueue', { name: local, namespace }, { clusterQueue: name }),
      ),
    ],
    queueIn: (namespace) => queueId({ prefix: LOCAL_QUEUE_PREFIX, namespace, name: local }),
    sampleJob: (requests) => ({
      apiVersion: 'batch/v1',
      kind: 'Job',
      metadata: { generateName: SAMPLE_JOB, namespace: namespaces[0], labels: { [QUEUE_NAME_LABEL]: local } },
      spec: { template: samplePod(requests) },
    }),
  };
}
