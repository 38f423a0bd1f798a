import { DAY, type Entry, type Fact, type Observation } from '@/lib/ledger/entries';
import type { SourceKey } from '@/lib/ledger/requests';
import type { LedgerService } from '@/lib/ledger/service';
import { Draw } from '@/sandbox/demo/draw';

export const GPU = 'nvidia.com/gpu';
export const DAYS = 365;
const QUEUES = 200;
const USERS_PER_QUEUE = 5;
const FLAVORS = ['h100', 'a100'];
const PREEMPTED = 0.05;
const BATCH = 2048;

type Timed = Fact & { at: number };

/** A job as its last change leaves it, after the change that preempted it, if one did. */
function factsOfJob(draw: Draw, createdAt: number, now: number): Timed[] {
  const team = `team-${draw.between(1, QUEUES)}`;
  const gpus = draw.pick([1, 1, 1, 2, 4, 8]);
  const requests = { cpu: gpus * 8, memory: gpus * 2 ** 36, [GPU]: gpus };
  const name = draw.name(['finetune-llama', 'eval-reasoning', 'embed-catalog']);
  const waiting: Observation = {
    uid: crypto.randomUUID(),
    account: {
      queue: `localqueue:${team}:main`,
      grantedBy: `clusterqueue:${team}`,
      namespace: team,
      user: `${team}-user-${draw.between(1, USERS_PER_QUEUE)}`,
      labels: { team },
      copy: false,
    },
    details: {
      kind: 'Workload',
      name: `job-${name}-4f2a1`,
      owner: { apiVersion: 'batch/v1', kind: 'Job', name, uid: crypto.randomUUID() },
      priority: 1000,
      priorityClass: 'normal',
      requests,
    },
    state: 'pending',
    createdAt,
    holding: false,
  };
  const runAfter = (time: number): Observation & { until: number } => {
    const since = Math.min(now, time + Math.round(3600 ** draw.fraction()));
    // From a minute to ten hours, evenly on a log scale.
    const until = Math.min(now, since + Math.round(60 * 600 ** draw.fraction()));
    return {
      ...waiting,
      booked: [[draw.pick(FLAVORS), requests]],
      since,
      admittedAt: since,
      runningAt: since + 20,
      until,
    };
  };
  const facts: Timed[] = [];
  let run = runAfter(createdAt);
  if (draw.fraction() < PREEMPTED) {
    const preemption = {
      cause: 'reclamation within the cohort',
      by: crypto.randomUUID(),
      queue: 'clusterqueue:team-1',
    };
    facts.push({
      type: 'work',
      at: run.until,
      work: { ...run, eviction: { at: run.until, reason: 'Preempted', preemption } },
    });
    run = runAfter(run.until);
  }
  return [
    ...facts,
    { type: 'work', at: run.until, gone: true, work: { ...run, state: 'succeeded', finishedAt: run.until } },
  ];
}

/** Writes a year of jobs as a server would have, and packs its days. */
export async function writeYear(
  service: LedgerService,
  key: SourceKey,
  jobs: number,
  now: number,
): Promise<void> {
  const [since, draw, claim] = [now - DAYS * DAY, new Draw(16), { writer: 'bench', now }];
  let order = 0;
  const write = (facts: Timed[]): Promise<unknown> =>
    service.write(
      key,
      claim,
      facts.map((fact): Entry => ({ ...fact, order: ++order })),
    );
  const nominal = FLAVORS.map((flavor): [string, string, number] => [flavor, GPU, 8]);
  await write(
    Array.from({ length: QUEUES }, (_, index) => ({
      type: 'queue',
      id: `clusterqueue:team-${index + 1}`,
      state: 'open',
      quota: { borrows: true, parent: false, nominal },
      at: since,
    })),
  );
  for (let first = 0; first < jobs; first += BATCH) {
    const times = Array.from({ length: Math.min(BATCH, jobs - first) }, (_, index) => (first + index) / jobs);
    await write(times.flatMap((share) => factsOfJob(draw, since + Math.floor(share * DAYS * DAY), now)));
  }
  await write([{ type: 'watched', since, at: now }]);
  while (await service.upkeep(key, claim, 'packing'));
  await service.release(key, claim.writer);
}
