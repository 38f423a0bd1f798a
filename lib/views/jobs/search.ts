// One search in one cluster: among the watched workloads, and then among objects that are read for it.

import { isNowhere } from '@/lib/auth/rbac/access';
import type { BoundedReader } from '@/lib/kube/bounded-reader';
import { parseApiVersion } from '@/lib/kube/types';
import { remembered } from '@/lib/model/common/intern';
import { LIMITS } from '@/lib/model/common/limits';
import type { Notice } from '@/lib/model/common/schemas';
import { formatNumber, listed } from '@/lib/model/common/words';
import { inScope, shownAs } from '@/lib/model/records';
import { HARMLESS } from '@/lib/model/workloads/unqueued';
import { SEARCH_RULES } from '@/lib/schedulers';
import { adapterFor } from '@/lib/schedulers/shared/owners';
import { hasEnded } from '@/lib/schedulers/shared/unqueued';
import type { ViewerContext } from '@/lib/viewer/context';
import type { FoundWork } from '@/lib/viewer/work-search';
import { type Candidate, examine, type Finding, type SearchedSource } from './examine';
import { readCandidates, readChain, type ReadObject } from './reads';
import type { Named, Wanted } from './wanted';
import { ownersOfWork, WorkIndex } from './work-index';

/** An object whose name matched, with all that was found about it. */
export interface Match extends Omit<Finding, 'notWatched'> {
  named: Named;
  job: Named;
  /** `named` is no part of the job, but created it. */
  createdIt: boolean;
  namespace: string;
}

const NAMESPACE = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;

export function keyOf(namespace: string, { apiVersion, kind, name }: Named): string {
  // A group of pods has one name, whichever object stands for it.
  const group = kind === 'PodGroup' ? '' : parseApiVersion(apiVersion ?? '').group;
  return `${namespace} ${name} ${kind} ${group}`;
}

/** The topmost of the work's names that is wanted. */
export function matchInRecords(found: FoundWork, wanted: Wanted): Match | undefined {
  const { work } = found;
  const { namespace, createdBy, kind, name } = work;
  const owners: Named[] = ownersOfWork(work);
  const own = owners.some((one) => one.kind === kind && one.name === name) ? [] : [{ kind, name }];
  const named = [...(createdBy ? [createdBy] : []), ...owners, ...own].find((one) =>
    wanted.matches(one, namespace),
  );
  return named && { named, job: shownAs(work), createdIt: named === createdBy, namespace, work: [found] };
}

export class ClusterSearch {
  readonly gaps: Notice[] = [];
  private readonly sources: SearchedSource[];

  constructor(
    context: ViewerContext,
    private readonly reader: BoundedReader,
  ) {
    this.sources = context.cluster.sources.flatMap((source) => {
      const rules = SEARCH_RULES.get(source.scheduler.name);
      return rules && !source.watches.absent ? { rules, index: new WorkIndex({ ...context, source }) } : [];
    });
  }

  async run(wanted: Wanted): Promise<Match[]> {
    const rules = this.sources.map((source) => source.rules);
    const lists = await Promise.all(
      this.namespacesFor(wanted).map((namespace) => readCandidates(this.reader, rules, namespace, wanted)),
    );
    const candidates = await this.candidatesAmong(lists.flat(), wanted);
    const matches = await Promise.all(candidates.map((candidate) => this.matchOf(candidate, wanted)));
    return matches.flat();
  }

  /** Undefined stands for the whole cluster. Nothing is read where the viewer may see no work. */
  private namespacesFor({ namespaces: asked }: Wanted): (string | undefined)[] {
    const scopes = this.sources.map(({ index: { from } }) => from.access.workScope(from.source));
    if (scopes.every(isNowhere)) return [];
    if (!asked && scopes.includes('all')) return [undefined];
    const named = asked ?? scopes.flatMap((scope) => (scope === 'all' ? [] : [...scope]));
    const all = [...new Set(named)].filter((namespace) => NAMESPACE.test(namespace)).sort();
    const open = all.filter((namespace) => scopes.some((scope) => inScope(scope, namespace)));
    const closed = all.filter((namespace) => !open.includes(namespace));
    if (closed.length > 0)
      this.gaps.push({ code: 'notWatched', message: `You cannot see the work in ${listed(closed)}.` });
    if (open.length > LIMITS.jobSearchNamespaces) {
      const message = `Sluice searched for jobs without a workload in only ${LIMITS.jobSearchNamespaces} of ${formatNumber(open.length)} namespaces. Name a namespace to search it.`;
      this.gaps.push({ code: 'truncated', message });
    }
    return open.slice(0, LIMITS.jobSearchNamespaces);
  }

  /** A search by words skips what the workload list already shows, and what has nothing to do with any queue. */
  private isWorthReading(found: ReadObject, { exact, name }: Wanted): boolean {
    const { object } = found;
    const isPod = found.kind === 'Pod';
    if (found.name === name && (exact || isPod)) return true;
    const { namespace = '' } = object.metadata;
    const hasWork = ({ index }: SearchedSource): boolean =>
      (isPod ? index.ofPod(object) : index.ofOwner(namespace, found)).length > 0;
    if (isPod && this.sources.some((source) => source.rules.holdsBack(object) && !hasWork(source)))
      return true;
    if (this.sources.some(hasWork)) return false;
    if (exact || found.name === name) return true;
    const { role } = adapterFor(found);
    if (role === 'launcher' || hasEnded(object)) return false;
    return (role === 'job' && !isPod) || this.sources.some(({ rules }) => rules.claims(object));
  }

  private groupOf({ kind, object }: ReadObject): Named | undefined {
    const name = kind === 'Pod' && this.sources.map(({ rules }) => rules.groupOf(object)).find(Boolean);
    return name ? { apiVersion: 'v1', kind: 'PodGroup', name } : undefined;
  }

  /** Siblings lead to the same job, so that only one of them is followed. */
  private batchesOf(objects: ReadObject[], wanted: Wanted): ReadObject[][] {
    const batches = new Map<string, ReadObject[]>();
    for (const found of new Map(objects.map((one) => [one.uid, one])).values()) {
      if (!this.isWorthReading(found, wanted)) continue;
      const { namespace, ownerReferences, uid } = found.object.metadata;
      const shared = found.kind === 'Pod' && found.name !== wanted.name;
      const key = (shared && (ownerReferences?.[0]?.uid ?? this.groupOf(found)?.name)) || uid;
      remembered(batches, `${namespace} ${key} ${shared}`, () => []).push(found);
    }
    const urgency = ([first]: ReadObject[]): number =>
      first?.name === wanted.name
        ? 2
        : Number(this.sources.some(({ rules }) => first && rules.claims(first.object)));
    if (batches.size > LIMITS.jobSearchResults) {
      const message = `More than ${LIMITS.jobSearchResults} objects match, and only ${LIMITS.jobSearchResults} were checked. Give more of the name.`;
      this.gaps.push({ code: 'truncated', message });
    }
    return [...batches.values()].sort((a, b) => urgency(b) - urgency(a)).slice(0, LIMITS.jobSearchResults);
  }

  private async candidatesAmong(objects: ReadObject[], wanted: Wanted): Promise<Candidate[]> {
    const found = await Promise.all(
      this.batchesOf(objects, wanted).map((batch) => this.candidateOf(batch, wanted)),
    );
    const byJob = new Map<string, Candidate>();
    for (const candidate of found.flat()) {
      const { namespace, named, job, pods } = candidate;
      const first = remembered(byJob, keyOf(namespace, named) + keyOf(namespace, job), () => candidate);
      if (first !== candidate) first.pods.push(...pods);
    }
    return [...byJob.values()];
  }

  private async candidateOf(batch: ReadObject[], wanted: Wanted): Promise<Candidate | []> {
    const [first] = batch;
    if (!first) return [];
    const { namespace = '' } = first.object.metadata;
    const { chain, createdBy } = await readChain(this.reader, first);
    const group = this.groupOf(first);
    const job = (chain.length === 1 && group) || (chain.at(-1) ?? first);
    const names = [createdBy, ...chain.slice(1).toReversed(), group, first].filter(
      (one) => one !== undefined,
    );
    const matched = [...names, ...batch].find((one) => wanted.matches(one, namespace));
    if (!matched) return [];
    const isThatPod = first.kind === 'Pod' && first.name === wanted.name && job.name !== first.name;
    const named = wanted.exact ? matched : isThatPod ? first : job;
    const pods = first.kind === 'Pod' ? batch.map(({ object }) => object) : [];
    return { namespace, chain, createdBy, pods, named, job };
  }

  private async matchOf(candidate: Candidate, wanted: Wanted): Promise<Match[]> {
    const { named, job, namespace } = candidate;
    const { work, unqueued, notWatched } = await examine(candidate, this.sources, this.reader);
    if (notWatched) {
      const message = `The ${job.kind} ${namespace}/${job.name} exists, but Sluice cannot tell whether it has a workload: there is no current data on the workloads of ${notWatched} in that namespace.`;
      this.gaps.push({ code: 'notWatched', message });
    }
    const isListed = work.some((one) => named.kind !== 'Pod' || matchInRecords(one, wanted));
    const isNews = unqueued
      ? work.length === 0 || !HARMLESS.includes(unqueued.code)
      : work.length > 0 && !isListed;
    return isNews || (wanted.exact && work.length > 0)
      ? [{ named, job, createdIt: named === candidate.createdBy, namespace, work, unqueued }]
      : [];
  }
}
