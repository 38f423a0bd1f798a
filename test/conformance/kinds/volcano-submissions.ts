// How each kind of job is put into a Volcano queue. Every pod asks for one core.

import { unless } from '@/lib/kube/errors';
import { type KubeObject, PODS, type Resource } from '@/lib/kube/types';
import { type JobKind, KINDS, manifestsOf, type OwnerOutline } from '@/sandbox/owners';
import { defineCrd, installCrds, schema } from '@/sandbox/support/crds';
import { controlledBy } from '@/sandbox/support/objects';
import { CONFIG_MAPS } from '@/sandbox/volcano/configuration';
import { GROUP_ANNOTATION, JOBS, POD_GROUPS } from '@/sandbox/volcano/kinds';
import { plainPod, podGroup, volcanoJob } from '@/sandbox/volcano/objects';
import type { CaseContext } from '../harness';
import { NAME } from './table';

export const VOLCANO_CRON_JOBS = { ...JOBS, plural: 'cronjobs' };
export const JOB_FLOWS = { group: 'flow.volcano.sh', version: 'v1alpha1', plural: 'jobflows' };
const JOB_TEMPLATES = { ...JOB_FLOWS, plural: 'jobtemplates' };
const WIDGETS = { group: 'example.com', version: 'v1', plural: 'widgets' };
const ONE_CORE = { cpu: '1' };

export interface Site {
  t: CaseContext;
  /** Its name. */
  queue: string;
  /** Makes an object that the scene removes again. */
  create(resource: Resource, object: object): Promise<KubeObject>;
}

export interface Submission {
  /** Of the object that stands for the job. */
  resource: Resource;
  /** Its other objects that Sluice reads, besides its PodGroups. */
  parts?: Resource[];
  submit(site: Site): Promise<unknown>;
}

function jobOf({ t, queue }: Site) {
  return volcanoJob({
    namespace: t.namespace,
    name: NAME,
    queue,
    replicas: 2,
    requests: ONE_CORE,
    maxRetry: 9,
  });
}

function submitKind({ t, queue, create }: Site, kind: JobKind, more?: Partial<OwnerOutline>) {
  const outline = { namespace: t.namespace, name: NAME, queue, replicas: 2, requests: ONE_CORE, ...more };
  return create(
    KINDS[kind as keyof typeof KINDS].resource,
    manifestsOf(kind, { ...outline, scheduler: 'volcano' }).at(-1)!,
  );
}

/** Otherwise its next job would come at any moment of the case. */
async function suspendAfterFirst({ t }: Site, resource: Resource, cronJob: KubeObject, jobs: Resource) {
  const { namespace } = t;
  const hasJob = async () =>
    (await t.kube.list(jobs, { namespace })).some(({ metadata }) => metadata.name.startsWith(NAME));
  await t.expect.poll(hasJob, { timeout: 180_000 }).toBe(true);
  await t.kube.patch(resource, cronJob.metadata, { spec: { suspend: true } });
}

/** A PodGroup of two pods, as its user or an operator that does not run here would make it. */
async function addGang({ t, queue, create }: Site, owner?: KubeObject) {
  const { namespace } = t;
  const ownerReferences = owner && controlledBy({ apiVersion: owner.apiVersion!, kind: owner.kind! }, owner);
  const spec = { queue, minMember: 2, minResources: { cpu: '2' } };
  await create(POD_GROUPS, podGroup({ namespace, name: NAME, ownerReferences }, spec));
  for (const name of [`${NAME}-0`, `${NAME}-1`]) {
    const podAnnotations = { [GROUP_ANNOTATION]: NAME };
    const pod = plainPod({ namespace, name, queue, requests: ONE_CORE, podAnnotations }) as KubeObject;
    await create(PODS, { ...pod, metadata: { ...pod.metadata, ownerReferences } });
  }
}

export function ofKind(
  kind: keyof typeof KINDS & JobKind,
  parts: (keyof typeof KINDS)[] = [],
  outline?: Partial<OwnerOutline>,
): Submission {
  return {
    resource: KINDS[kind].resource,
    parts: parts.map((part) => KINDS[part].resource),
    submit: (site) => submitKind(site, kind, outline),
  };
}

export function withoutOperator(kind: keyof typeof KINDS & JobKind): Submission {
  return {
    resource: KINDS[kind].resource,
    submit: async (site) => addGang(site, await submitKind(site, kind)),
  };
}

export const ownJob: Submission = { resource: JOBS, submit: (site) => site.create(JOBS, jobOf(site)) };

export const ownCronJob: Submission = {
  resource: JOBS,
  parts: [VOLCANO_CRON_JOBS],
  async submit(site) {
    const { apiVersion, metadata, spec } = jobOf(site);
    const schedule = { schedule: '* * * * *', concurrencyPolicy: 'Forbid', jobTemplate: { spec } };
    const cronJob = await site.create(VOLCANO_CRON_JOBS, {
      apiVersion,
      kind: 'CronJob',
      metadata,
      spec: schedule,
    });
    await suspendAfterFirst(site, VOLCANO_CRON_JOBS, cronJob, JOBS);
  },
};

export function jobFlow(steps: string[] = ['step']): Submission {
  return {
    resource: JOBS,
    parts: [JOB_FLOWS],
    async submit(site) {
      const { metadata, spec } = jobOf(site);
      const apiVersion = `${JOB_FLOWS.group}/${JOB_FLOWS.version}`;
      for (const name of steps)
        await site.create(JOB_TEMPLATES, {
          apiVersion,
          kind: 'JobTemplate',
          metadata: { ...metadata, name },
          spec,
        });
      const flow = { jobRetainPolicy: 'retain', flows: steps.map((name) => ({ name })) };
      await site.create(JOB_FLOWS, { apiVersion, kind: 'JobFlow', metadata, spec: flow });
    },
  };
}

export const batchCronJob: Submission = {
  resource: KINDS.Job.resource,
  parts: [KINDS.CronJob.resource],
  submit: async (site) =>
    suspendAfterFirst(site, KINDS.CronJob.resource, await submitKind(site, 'CronJob'), KINDS.Job.resource),
};

/** In a full queue the new ReplicaSet's pod cannot start, so the rollout stays where it is. */
export const rollout: Submission = {
  ...ofKind('Deployment', ['ReplicaSet']),
  async submit(site) {
    const { t } = site;
    const { metadata } = await submitKind(site, 'Deployment');
    await t.until('its pods to run', async () =>
      (
        await t.kube.list<KubeObject<unknown, { running?: number }>>(POD_GROUPS, { namespace: t.namespace })
      ).some((group) => group.metadata.name.startsWith('podgroup-') && group.status?.running === 2),
    );
    const template = { metadata: { annotations: { restarted: 'once' } } };
    await t.kube.patch(KINDS.Deployment.resource, metadata, { spec: { template } });
  },
};

export const handMadeGroup: Submission = { resource: POD_GROUPS, submit: (site) => addGang(site) };

export const unknownKind: Submission = {
  resource: WIDGETS,
  async submit(site) {
    const { t, create } = site;
    const fields = { spec: schema.anything };
    await installCrds(t.kube, [defineCrd({ resource: WIDGETS, kind: 'Widget', namespaced: true, fields })]);
    const type = { apiVersion: 'example.com/v1', kind: 'Widget' };
    const metadata = { namespace: t.namespace, name: NAME };
    // The garbage collector looks for new kinds only twice a minute.
    const probe = await create(WIDGETS, { ...type, metadata: { ...metadata, name: 'probe' } });
    await create(CONFIG_MAPS, { metadata: { ...metadata, ownerReferences: controlledBy(type, probe) } });
    await t.kube.delete(WIDGETS, probe.metadata);
    await t.until(
      'the garbage collector to know the kind',
      async () => !(await unless(t.kube.get(CONFIG_MAPS, metadata), 'notFound')),
    );
    await addGang(site, await create(WIDGETS, { ...type, metadata }));
  },
};
