import { unless } from '@/lib/kube/errors';
import { PODS, type Resource } from '@/lib/kube/types';
import type { BackendContext } from '../backend';
import type { Pod } from '../kubernetes/types';
import {
  type Admission,
  Refusal,
  serveWebhooks,
  type Webhook,
  type WebhookServer,
} from '../support/webhooks';
import {
  GROUP_ANNOTATION,
  JOBS,
  POD_GROUPS,
  type PodGroup,
  type Queue,
  QUEUES,
  SCHEDULER_NAME,
  type VolcanoJob,
} from './kinds';
import {
  type Known,
  refuseJob,
  refuseJobEdit,
  refusePod,
  refusePodGroup,
  refuseQueueDelete,
  refuseQueueWrite,
} from './refusals';
import type { Behaviour } from './releases';

const DEFAULT_MAX_RETRY = 3;

export function configurationName({ plural }: Pick<Resource, 'plural'>, verb: string): string {
  return `volcano-admission-service-${plural}-${verb}`;
}

function fillQueue({ object: queue }: Admission<Queue>): void {
  queue.spec = { reclaimable: true, ...queue.spec, weight: queue.spec?.weight || 1 };
}

function fillJob({ object: job }: Admission<VolcanoJob>): void {
  const tasks = job.spec?.tasks?.map((task, index) => ({ name: `default${index}`, ...task }));
  job.spec = {
    queue: 'default',
    schedulerName: SCHEDULER_NAME,
    ...job.spec,
    maxRetry: job.spec?.maxRetry || DEFAULT_MAX_RETRY,
    minAvailable: job.spec?.minAvailable || tasks?.reduce((sum, { replicas = 0 }) => sum + replicas, 0),
    tasks,
  };
}

/** One configuration for each hook, under Volcano's names, which hint at the release. */
export function serveVolcanoWebhooks(
  context: BackendContext,
  behaviour: Behaviour,
): Promise<WebhookServer[]> {
  const { kube, caches } = context;
  const queues = caches.of<Queue>(QUEUES);

  function serve<T>(
    verb: string,
    resource: Resource,
    operations: Webhook['operations'],
    review: Webhook<T>['review'],
  ): Promise<WebhookServer> {
    const name = `${verb}${resource.plural.slice(0, -1)}.volcano.sh`;
    const guarded = (admission: Admission<T>): Promise<void> | void => {
      // The API server's own words for a hook that declares nothing about side effects, which v1 no longer allows.
      if (admission.dryRun && !behaviour.webhooksAllowDryRun) {
        throw new Refusal(`admission webhook "${name}" does not support dry run`, 400);
      }
      return review(admission);
    };
    const type = verb === 'mutate' ? 'Mutating' : 'Validating';
    return serveWebhooks(context, configurationName(resource, verb), [
      { name, type, resource, operations, review: guarded },
    ]);
  }

  function validate<T>(
    resource: Resource,
    operations: Webhook['operations'],
    rule: (known: Known, admission: Admission<T>) => Promise<string | undefined> | string | undefined,
  ): Promise<WebhookServer> {
    return serve<T>('validate', resource, operations, async (admission) => {
      if (!(await rule({ behaviour, queues: queues.all() }, admission))) return;
      // The cache may lag behind what the caller has seen, so only a fresh list can refuse.
      const refusal = await rule({ behaviour, queues: await kube.list<Queue>(QUEUES) }, admission);
      if (refusal) throw new Refusal(refusal, 400);
    });
  }

  async function checkPod(known: Known, { object: pod }: Admission<Pod>): Promise<string | undefined> {
    const { namespace, annotations } = pod.metadata;
    const name = annotations?.[GROUP_ANNOTATION];
    const group = name
      ? await unless(kube.get<PodGroup>(POD_GROUPS, { namespace, name }), 'notFound')
      : undefined;
    return refusePod(known, pod, group);
  }

  return Promise.all([
    serve('mutate', QUEUES, ['CREATE'], fillQueue),
    serve('mutate', JOBS, ['CREATE'], fillJob),
    validate<Queue>(QUEUES, ['CREATE', 'UPDATE', 'DELETE'], (known, { operation, object, old }) =>
      operation === 'DELETE' ? refuseQueueDelete(known, object) : refuseQueueWrite(known, object, old),
    ),
    validate<VolcanoJob>(JOBS, ['CREATE', 'UPDATE'], (known, { object, old }) =>
      old ? refuseJobEdit(object, old) : refuseJob(known, object),
    ),
    ...(behaviour.alsoRefuses === 'pods' ? [validate(PODS, ['CREATE'], checkPod)] : []),
    ...(behaviour.alsoRefuses === 'podgroups'
      ? [validate<PodGroup>(POD_GROUPS, ['CREATE'], (known, { object }) => refusePodGroup(known, object))]
      : []),
  ]);
}
