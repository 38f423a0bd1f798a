import { parseApiVersion } from '@/lib/kube/types';
import { jobOf, type WorkOwner, type WorkRecord } from '@/lib/model/records';
import type { OwnerAdapter } from './adapter';
import { appWrapper } from './kinds/app-wrapper';
import { batchJob, cronJob } from './kinds/batch-job';
import { deployment, replicaSet } from './kinds/deployment';
import { jobSet } from './kinds/job-set';
import { kubeflowJobs } from './kinds/kubeflow';
import { leaderWorkerSet } from './kinds/leader-worker-set';
import { pod, podGroup } from './kinds/pod';
import { rayKinds } from './kinds/ray';
import { scaledJob } from './kinds/scaled-job';
import { sparkKinds } from './kinds/spark';
import { statefulSet } from './kinds/stateful-set';
import { volcanoKinds } from './kinds/volcano-job';

export const OWNER_ADAPTERS: readonly OwnerAdapter[] = [
  batchJob,
  cronJob,
  scaledJob,
  jobSet,
  ...kubeflowJobs,
  ...rayKinds,
  appWrapper,
  ...sparkKinds,
  leaderWorkerSet,
  deployment,
  replicaSet,
  statefulSet,
  pod,
  podGroup,
  ...volcanoKinds,
];

export type OwnerType = Pick<WorkOwner, 'apiVersion' | 'kind'>;

const byApiVersion = new Map<string, Map<string, OwnerAdapter>>();

/** A kind that Sluice does not know gets an adapter that promises nothing, with a guess at its plural. */
export function adapterFor({ apiVersion, kind }: OwnerType): OwnerAdapter {
  const remembered = byApiVersion.get(apiVersion)?.get(kind);
  if (remembered) return remembered;
  const { group, version } = parseApiVersion(apiVersion);
  const known = OWNER_ADAPTERS.find((one) => one.kind === kind && one.group === group);
  if (!known) return { kind, group, versions: [version], plural: `${kind.toLowerCase()}s`, role: 'unknown' };
  // Anyone can write an owner reference, so only the versions that exist are remembered.
  if (known.versions.includes(version))
    byApiVersion.set(apiVersion, (byApiVersion.get(apiVersion) ?? new Map()).set(kind, known));
  return known;
}

/** Of the job that the work belongs to. Undefined for work without an owner. */
export function adapterOf(work: WorkRecord): OwnerAdapter | undefined {
  const job = jobOf(work);
  return job && adapterFor(job);
}

/** Whether it runs until someone stops it. */
export function isService(work: WorkRecord): boolean {
  return adapterOf(work)?.role === 'service';
}

/** The kinds that kubectl would take this word for: `Deployment`, `deployments`, `deploy`, `deployment.apps`. */
export function adaptersNamed(word: string): OwnerAdapter[] {
  const [name = '', ...rest] = word.toLowerCase().split('.');
  const suffix = rest.join('.');
  return OWNER_ADAPTERS.filter(
    ({ kind, shortNames = [], group, versions }) =>
      [kind.toLowerCase(), `${kind.toLowerCase()}s`, ...shortNames].includes(name) &&
      [group, ...versions.map((version) => `${version}.${group}`)].some((full) => full.startsWith(suffix)),
  );
}
