// Plays many scenarios on one real Kueue, each in cohorts of its own. In each round, every scenario takes one move.

import { KUEUE, type Manifest } from '@/sandbox/kueue/objects';
import type { KubeObject } from '@/lib/kube/types';
import { conformanceSuite, defineCase } from '../harness';
import type { CaseContext } from '../harness/context';
import type { Case } from '../harness/case';
import { marker } from '../kueue/scene';
import {
  FLAVORS,
  GPU,
  lineOf,
  localQueuesOf,
  RESTLESS,
  type Scenario,
  scenariosOf,
  type Step,
  type SuiteName,
  SUITES,
  workloadOf,
} from './scenarios';

interface Condition {
  type: string;
  status: string;
  reason: string;
}
type Workload = KubeObject<
  { queueName: string },
  { conditions?: Condition[]; admission?: { podSetAssignments: { flavors: Record<string, string> }[] } }
>;

export const REAL_ONLY = 'It is the oracle of the admission model, so only the real Kueue counts.';
const AT_ONCE = 12;
/** More than the cycles that a scenario needs to try all of its waiting work. */
const BARRIER_CYCLES = 12;
const MAX_EVICTION_ROUNDS = 4;

const RESOURCES = { Cohort: KUEUE.cohorts, ClusterQueue: KUEUE.clusterQueues, LocalQueue: KUEUE.localQueues };

const conditionOf = ({ status }: KubeObject, type: string) =>
  (status as Workload['status'])?.conditions?.find((one) => one.type === type && one.status === 'True');
const isEvicting = (workload: Workload) => workload.status?.admission && conditionOf(workload, 'Evicted');

async function inParallel<Item>(items: Item[], act: (item: Item) => Promise<unknown>): Promise<void> {
  const left = items.values();
  const work = async () => {
    for (const item of left) await act(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

function create(t: CaseContext, object: Manifest) {
  return t.create(RESOURCES[object.kind as keyof typeof RESOURCES], object);
}

/** As a job's controller does once its pods have stopped. All is requeued at once, so that a queue reopens in one piece. */
function giveQuotaBack(t: CaseContext, workload: Workload) {
  const { name, namespace } = workload.metadata;
  const changed = { Admitted: 'False', QuotaReserved: 'False', Requeued: 'True' };
  const lastTransitionTime = new Date().toISOString().replace(/\.\d+/, '');
  const conditions = [
    ...workload.status!.conditions!.filter(({ type }) => !(type in changed)),
    ...Object.entries(changed).map(([type, status]) => ({
      type,
      status,
      reason: 'Pending',
      message: '',
      lastTransitionTime,
    })),
  ];
  return t.kube.json({
    method: 'PATCH',
    path: `/apis/${KUEUE.apiVersion}/namespaces/${namespace}/workloads/${name}/status`,
    contentType: 'application/merge-patch+json',
    body: { status: { admission: null, conditions } },
  });
}

/**
 * Kueue handles Workloads in order, wakes parked work a second after quota is given back, and admits one for each
 * queue in a cycle. So once some parked behind a deleted Workload are admitted, all earlier moves have had their effect.
 */
class Barrier {
  private rounds = 0;

  constructor(private readonly t: CaseContext) {}

  async setUp(): Promise<void> {
    await create(this.t, KUEUE.clusterQueue('barrier', { quota: { spot: { cpu: BARRIER_CYCLES } } }));
    await create(this.t, KUEUE.localQueue(this.t.namespace, 'barrier', 'barrier'));
  }

  async around(moves: () => Promise<unknown>): Promise<void> {
    const { t } = this;
    const { namespace } = t;
    const round = `barrier-${this.rounds++}`;
    const submit = (name: string, pods: number, priority: number) =>
      t.kube.create(
        KUEUE.workloads,
        workloadOf(namespace, name, {
          queue: 'barrier',
          priority,
          podSets: [{ pods, requests: { cpu: 1 }, pool: undefined }],
        }),
      );
    const until = (name: string, shows: (workload: Workload) => unknown) =>
      t.until(`Kueue to get to ${name}`, async () =>
        shows(await t.kube.get(KUEUE.workloads, { namespace, name })),
      );
    const remove = (name: string) => t.kube.delete(KUEUE.workloads, { namespace, name });
    const parked = Array.from({ length: BARRIER_CYCLES }, (_, at) => `${round}-${at}`);

    await submit(round, BARRIER_CYCLES, 1);
    await until(round, ({ status }) => status?.admission);
    // One priority each, so that the last is admitted last.
    await Promise.all([moves(), ...parked.map((name, at) => submit(name, 1, -at))]);
    await until(parked.at(-1)!, ({ status }) => status?.conditions?.length);
    await remove(round);
    await until(parked.at(-1)!, ({ status }) => status?.admission);
    await Promise.all(parked.map(remove));
  }
}

class Player {
  readonly lines: string[] = [];
  done = false;
  private evicting: Workload[] = [];
  private evicted: number[] = [];
  private evictionRounds = 0;
  private running: string[] = [];

  constructor(
    private readonly t: CaseContext,
    readonly scenario: Scenario,
  ) {}

  private get step(): Step {
    return this.scenario.steps[this.lines.length]!;
  }

  async move(): Promise<unknown> {
    const { t, step, scenario } = this;
    const { namespace } = t;
    if (this.evicting.length > 0) return Promise.all(this.evicting.map((one) => giveQuotaBack(t, one)));
    if (step.does === 'stop') return this.stop(step);
    const name = `${scenario.name}-${step.job}`;
    return step.does === 'submit'
      ? t.kube.create(KUEUE.workloads, workloadOf(namespace, name, scenario.jobs[step.job]!))
      : t.kube.delete(KUEUE.workloads, { namespace, name });
  }

  look(all: Workload[]): void {
    const jobOf = ({ metadata }: Workload) => Number(metadata.name.split('-')[1]);
    const admitted = all.filter(
      ({ metadata, status }) => metadata.name.startsWith(`${this.scenario.name}-`) && status?.admission,
    );
    this.running = admitted.map(({ metadata }) => metadata.name);
    this.evicting = admitted.filter(isEvicting);
    this.evicted.push(...this.evicting.map(jobOf));
    if (this.evicting.length > 0) {
      this.done = ++this.evictionRounds > MAX_EVICTION_ROUNDS;
      if (this.done) this.lines.push(RESTLESS);
      return;
    }
    const flavorsOf = ({ status }: Workload) =>
      status!.admission!.podSetAssignments.map(({ flavors }) =>
        ['cpu', GPU].flatMap((one) => flavors[one] ?? []),
      );
    const running = new Map(admitted.map((workload) => [jobOf(workload), flavorsOf(workload)]));
    this.lines.push(lineOf(this.step, { running, evicted: this.evicted }));
    this.evicted = [];
    this.evictionRounds = 0;
    this.done = this.lines.length === this.scenario.steps.length;
  }

  /** Other controllers than the Workloads' act on this, so the barrier does not cover them. */
  private async stop({ kind, queue, policy }: Extract<Step, { does: 'stop' }>): Promise<void> {
    const { t } = this;
    const { namespace } = t;
    const address = { name: queue, namespace: kind === 'LocalQueue' ? namespace : undefined };
    await t.kube.patch(RESOURCES[kind], address, { spec: { stopPolicy: policy } });
    await t.until(
      `${queue} to show ${policy}`,
      async () => !conditionOf(await t.kube.get(RESOURCES[kind], address), 'Active') === (policy !== 'None'),
    );
    for (const name of policy === 'HoldAndDrain' ? this.running : [])
      await t.until(`the drain to reach ${name}`, async () => {
        const workload = await t.kube.get<Workload>(KUEUE.workloads, { namespace, name });
        return workload.spec?.queueName !== queue || isEvicting(workload);
      });
  }
}

async function play(t: CaseContext, scenarios: Scenario[]): Promise<void> {
  const { namespace } = t;
  const barrier = new Barrier(t);
  for (const flavor of FLAVORS) await t.create(KUEUE.flavors, flavor);
  await inParallel(scenarios, async (scenario) => {
    for (const object of [...scenario.objects, ...localQueuesOf(scenario, namespace)])
      await create(t, object);
  });
  await barrier.setUp();
  for (const { metadata } of scenarios.flatMap((scenario) => localQueuesOf(scenario, namespace)))
    await t.until(`${metadata.name} to be active`, async () =>
      conditionOf(await t.kube.get(KUEUE.localQueues, metadata), 'Active'),
    );

  const players = scenarios.map((scenario) => new Player(t, scenario));
  for (let playing = players; playing.length > 0; playing = players.filter(({ done }) => !done)) {
    await barrier.around(() => inParallel(playing, (player) => player.move()));
    const workloads = await t.kube.list<Workload>(KUEUE.workloads, { namespace });
    for (const player of playing) player.look(workloads);
  }
  for (const { scenario, lines } of players) t.checkpoint(scenario.name, lines);
}

export function oracleSuite(suite: SuiteName, ...more: Case[]): void {
  const oracle = defineCase({
    id: `oracle/${suite}`,
    title: 'whom Kueue admits and evicts at each step of seeded scenarios',
    releases: ['v0.19.2'],
    realOnly: REAL_ONLY,
    needs: ['settings'],
    // Kueue breaks some ties by UID, and others by the order of a map.
    repeats: 0.9,
    run: (t) => play(t, scenariosOf(suite)),
  });
  const real = { config: SUITES[suite].config };
  conformanceSuite({
    scheduler: 'kueue',
    standIns: [],
    args: ['--database=none'],
    real,
    cases: [oracle, ...more],
    marker,
  });
}
