// Jobs as people name them on a command line.

import { LIMITS } from '@/lib/model/common/limits';
import { jobUidOf, shownAs } from '@/lib/model/records';
import { countAll, COUNTED_STATES } from '@/lib/model/vocabulary';
import type { FoundJob, JobList } from '@/lib/model/workloads/job-search';
import type { Workload } from '@/lib/model/workloads/workload';
import type { Api } from '../backend/api';
import { isNamedBy } from '../commands/deleted-job';
import { ambiguous, likeliest } from '../commands/why';
import { Failure } from '../failure';
import { jobReference, workloadReference } from '../output/job';
import { warnOfSources } from '../select';
import { gapInJobs, readWorkloads } from './read';
import { checkReadable, inScopeWords, type JobScope } from './scope';

export const JOBS_HELP = 'jobs or services, as [KIND/][NAMESPACE/]NAME';

/** The namespaces to look in, in turn. `a/b` is a kind and a name, or else a namespace and a name. */
function placesFor(text: string, { namespace, implied }: JobScope): (string | undefined)[] {
  const [first, second, third] = text.toLowerCase().split('/');
  if (!implied || second === undefined) return [namespace];
  return third === undefined ? [namespace, first] : [second];
}

export async function findJob(api: Api, text: string, scope: JobScope): Promise<FoundJob> {
  let likeliestAnswer: JobList | undefined;
  for (const namespace of placesFor(text, scope)) {
    const answer = await api.get<JobList>('jobs', { name: text, namespace });
    // With -A no namespace is preferred: a guess could cancel the wrong team's job.
    const [job, ...others] = likeliest(answer.jobs, undefined);
    if (job && others.length > 0) throw ambiguous(text, [job, ...others]);
    if (job) return job;
    likeliestAnswer ??= answer;
  }
  const { sources = [], unread = [] } = likeliestAnswer ?? {};
  const looked = { ...scope, namespace: placesFor(text, scope)[0] };
  const what = `job "${text}"${inScopeWords(looked)}`;
  const gaps = unread.map(({ message }) => message);
  if (gapInJobs({ sources }) || unread.some(({ code }) => code === 'failed')) {
    warnOfSources(sources);
    throw new Failure('unreachable', `Cannot tell whether there is a ${what}.`, gaps);
  }
  await checkReadable(api, looked);
  throw new Failure('notFound', `There is no ${what}.`, gaps);
}

/** All or none. A first word that names no job may be a kind for the rest, as in `kubectl delete job a b`. */
export async function findJobs(api: Api, words: string[], scope: JobScope): Promise<FoundJob[]> {
  const each = async (names: string[]): Promise<FoundJob[]> => {
    const jobs: FoundJob[] = [];
    for (const name of names) jobs.push(await findJob(api, name, scope));
    return jobs;
  };
  if (words.some((word) => !word.trim())) throw new Failure('usage', 'The name of a job is empty.');
  const [first = '', ...rest] = words.map((word) => word.trim());
  try {
    return await each([first, ...rest]);
  } catch (error) {
    const mayBeKind = rest.length > 0 && !words.some((word) => word.includes('/'));
    if (!mayBeKind || !(error instanceof Failure) || error.kind !== 'notFound') throw error;
    const { jobs } = await api.get<JobList>('jobs', {
      name: `${first}/${rest[0]}`,
      namespace: scope.namespace,
    });
    if (jobs.length === 0) throw error;
    return each(rest.map((name) => `${first}/${name}`));
  }
}

/** The search gives only the first few UIDs of a job that has many workloads. */
export async function workloadsOf(api: Api, job: FoundJob): Promise<Workload[]> {
  const { cluster, namespace, kind, name, counts, finished, workloads: uids } = job;
  const search = async (q: string): Promise<Workload[]> =>
    (await readWorkloads(api, { cluster, namespace, q })).workloads;
  if (uids.length === countAll(counts) + finished)
    return (await Promise.all(uids.map(search))).flat().filter(({ uid }) => uids.includes(uid));
  return (await search(name.slice(0, LIMITS.searchLength))).filter(
    ({ owner, topOwner, createdBy, otherOwners = [] }) =>
      [owner, topOwner, createdBy, ...otherOwners].some((one) => one?.kind === kind && one.name === name),
  );
}

export function notQueued(job: FoundJob): string {
  const { message = '', nextStep = '' } = job.unqueued ?? {};
  return `${jobReference(job)} has no workload. ${message} ${nextStep}`.trim();
}

export async function jobUids(api: Api, words: string[], scope: JobScope): Promise<string[]> {
  const uids: string[] = [];
  for (const job of await findJobs(api, words, scope)) {
    const workloads = await workloadsOf(api, job);
    if (workloads.length === 0) throw new Failure('notFound', notQueued(job));
    uids.push(...workloads.map(jobUidOf));
  }
  return [...new Set(uids)];
}

/** Every job that has had one of these names, as the cluster cannot be asked for a deleted one. */
export async function pastJobUids(api: Api, words: string[], scope: JobScope): Promise<string[]> {
  const uids: string[] = [];
  for (const text of words) {
    const [name = '', ...qualifiers] = text.trim().toLowerCase().split('/').toReversed();
    const namespace = scope.namespace && placesFor(text, scope).join();
    const { workloads } = await readWorkloads(api, {
      past: 'true',
      namespace,
      q: name.slice(0, LIMITS.searchLength),
    });
    const named = workloads.filter((one) => isNamedBy(one, name, qualifiers));
    if (named.length === 0) {
      await checkReadable(api, scope);
      throw new Failure(
        'notFound',
        `Neither the cluster nor the ledger has a job "${text}"${inScopeWords(scope)}.`,
      );
    }
    uids.push(...named.map(jobUidOf));
  }
  return [...new Set(uids)];
}

/** For completion: the unfinished jobs. Bare names are offered once something is typed. */
export async function jobNames(api: Api, namespace: string | undefined, typed: string): Promise<string[]> {
  const query = { namespace, state: COUNTED_STATES.join(), collapse: 'true' };
  return (await readWorkloads(api, query, LIMITS.pageSize)).workloads.flatMap((one) => {
    const { kind, name } = shownAs(one);
    return namespace ? [`${kind.toLowerCase()}/${name}`, ...(typed ? [name] : [])] : workloadReference(one);
  });
}
