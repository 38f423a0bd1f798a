// A past that a test states as plain runs, and what Sluice would have seen of it.

import { type Entry, type Fact, type Observation, toSeconds } from '@/lib/ledger/entries';
import type { UsageRequest } from '@/lib/ledger/reports/usage';
import type { PeriodRequest, ScopedSource, SourceKey } from '@/lib/ledger/requests';
import { LedgerService } from '@/lib/ledger/service';
import { locate } from './engines';

export const GPU = 'nvidia.com/gpu';
export const HOUR = 3600;
/** Oslo's clocks go forward a day later, and Santiago's back, at midnight, after a week. */
export const START = toSeconds('2027-03-27T00:00:00Z');
export const KEY: SourceKey = { cluster: 'one', scheduler: 'kueue' };

export interface PastJob {
  uid: string;
  queue?: string;
  namespace?: string;
  user?: string;
  flavor?: string;
  team?: string;
  /** A service of which it is one replica. */
  service?: string;
  copy?: boolean;
  gpus: number;
  /** Seconds after START. Each run but the last ends in a preemption. */
  created?: number;
  runs: [since: number, until: number][];
  preemptor?: { by: string; queue: string };
}

export type Timed = Fact & { at: number };

export function factsOf(job: PastJob): Timed[] {
  const { uid, queue = 'a', namespace = 'alpha', user = '', flavor = 'h100', team, service, runs } = job;
  const requests = { cpu: job.gpus * 4, [GPU]: job.gpus };
  const topOwner = service
    ? { apiVersion: 'apps/v1', kind: 'Deployment', name: service, uid: service }
    : undefined;
  const labels: Record<string, string> = team ? { team } : {};
  const waiting: Observation = {
    uid,
    account: {
      queue: `${namespace}:${queue}`,
      grantedBy: queue,
      namespace,
      user,
      labels,
      copy: job.copy ?? false,
    },
    details: { kind: 'Workload', name: `job-${uid}`, priority: 0, requests, topOwner },
    state: 'pending',
    createdAt: START + (job.created ?? runs[0]![0]),
    holding: false,
  };
  const preemption = { cause: 'reclamation within the cohort', ...job.preemptor };
  const seen = runs.flatMap(([from, to], index): [number, Observation][] => {
    const [since, until] = [START + from, START + to];
    const run = {
      ...waiting,
      booked: [[flavor, requests]] as Observation['booked'],
      since,
      admittedAt: since,
    };
    const end: Observation =
      index === runs.length - 1
        ? { ...run, state: 'succeeded', until, finishedAt: until }
        : { ...waiting, until, eviction: { at: until, reason: 'Preempted', preemption } };
    return [
      [since, { ...run, state: 'admitted', holding: true }],
      [until, end],
    ];
  });
  const [at, last] = seen.at(-1)!;
  return [
    { type: 'work', work: waiting, at: waiting.createdAt },
    ...seen.map(([at, work]): Timed => ({ type: 'work', work, at })),
    { type: 'work', work: last, at: at + 60, gone: true },
  ];
}

export function quotaFact(id: string, gpus: number, after = 0): Timed {
  const nominal = ['h100', 'a100'].map((flavor): [string, string, number] => [flavor, GPU, gpus]);
  return {
    type: 'queue',
    id,
    state: 'open',
    quota: { borrows: true, parent: false, nominal },
    at: START + after,
  };
}

/** In the order of time, with a last entry that vouches for all up to `now`. */
export function entriesOf(facts: Timed[], now: number): Entry[] {
  const all: Timed[] = [...facts.toSorted((a, b) => a.at - b.at), { type: 'watched', since: START, at: now }];
  return all.map((fact, index) => ({ ...fact, order: index + 1 }));
}

export function sourceOf(key = KEY, more: Partial<ScopedSource> = {}): ScopedSource {
  return { ...key, name: key.cluster, scope: 'all', seesGrantors: true, ...more };
}

/** The database's side of the ledger, in the test's own thread. */
export function ledgerAt(address: string, now: number, retentionDays = 400) {
  const service = new LedgerService({ location: locate(address), retentionDays });
  const claim = { writer: 'test', now };
  const period = (more: Partial<PeriodRequest> = {}): PeriodRequest => ({
    ...{ sources: [sourceOf()], filter: {}, now, from: START, to: now, timeZone: 'UTC', resource: GPU },
    ...more,
  });
  return {
    service,
    period,
    record: (facts: Timed[], key = KEY) => service.write(key, claim, entriesOf(facts, now)),
    usage: (more: Partial<UsageRequest> = {}) =>
      service.usage({ by: 'queue', daily: false, ...period(), ...more }, ['team']),
    preemptions: (more: Partial<PeriodRequest> = {}) => service.preemptions({ ...period(more), limit: 100 }),
    async upkeep(task: 'packing' | 'retention', key = KEY) {
      while (await service.upkeep(key, claim, task));
    },
  };
}
