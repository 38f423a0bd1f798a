// A scenario, played on Sluice's model of Kueue.

import type { AdmissionState } from '@/lib/forecast/admission';
import type { KubeObject } from '@/lib/kube/types';
import { addAmounts } from '@/lib/model/common/quantity';
import type { Booked } from '@/lib/model/records';
import { kueueAdmission } from '@/lib/schedulers/kueue/admission';
import { readManifests } from '@/lib/schedulers/kueue/admission/manifests';
import type { KueueNeeds } from '@/lib/schedulers/kueue/admission/setup';
import { readWorkload } from '@/lib/schedulers/kueue/read/workload';
import { FLAVORS, GPU, localQueuesOf, type Outcome, type Scenario, type Step, workloadOf } from './scenarios';

const NAMESPACE = 'team';
const STOPS = { None: 'none', Hold: 'hold', HoldAndDrain: 'drain' } as const;

/** In an order that can be compared. */
export function describeBooked(booked: Booked): string {
  const totals: Record<string, number> = {};
  for (const [flavor, amounts] of booked)
    for (const [resource, amount] of Object.entries(amounts))
      addAmounts(totals, { [`${flavor}/${resource}`]: amount });
  return Object.entries(totals).sort().join(' ');
}

export class ScenarioModel {
  readonly setup;
  readonly model;
  readonly shapes;
  readonly needs: KueueNeeds[] = [];
  state!: AdmissionState;
  /** In the present step. */
  evicted: [job: number, by: number | undefined][] = [];

  constructor(
    readonly scenario: Scenario,
    config: object,
  ) {
    const configuration = { apiVersion: 'config.kueue.x-k8s.io/v1beta2', kind: 'Configuration', ...config };
    const objects = [configuration, ...FLAVORS, ...scenario.objects, ...localQueuesOf(scenario, NAMESPACE)];
    this.setup = readManifests(objects).setup;
    this.model = kueueAdmission(this.setup);
    this.shapes = scenario.jobs.map((job) => {
      const { queue, priority, requests, facts } = readWorkload(
        workloadOf(NAMESPACE, 'job', job) as unknown as KubeObject,
      );
      this.needs.push({ podSets: facts!.podSets });
      return this.model.shapeOf({ queue, priority, requests, needs: this.needs.at(-1) });
    });
    this.startAfter([], new Map());
  }

  bookedOf(job: number, flavors: string[][]): Booked {
    return this.scenario.jobs[job]!.podSets.flatMap(({ pods, requests }, podSet) =>
      Object.entries(requests).map(([resource, amount]): Booked[number] => [
        flavors[podSet]![Number(resource === GPU)]!,
        { [resource]: amount * pods },
      ]),
    );
  }

  /** Begins a new replay, from what some steps have left. */
  startAfter(steps: Step[], running: Map<number, { booked: Booked; since: number }>): void {
    this.state = this.model.start({ admitted() {}, evicted: (job, by) => this.evicted.push([job, by]) });
    for (const [at, step] of steps.entries()) {
      const run = step.does === 'submit' && running.get(step.job);
      if (run) this.state.restore(step.job, this.shapes[step.job]!, at, run.since, run.booked);
      else this.apply(step, at);
    }
  }

  play(step: Step, at: number): void {
    this.evicted = [];
    this.apply(step, at);
    this.state.settle(at);
  }

  running(): [job: number, booked: Booked][] {
    return this.shapes.flatMap((_, job) => {
      const { booked } = this.state.assignmentOf(job) ?? {};
      return booked ? [[job, booked] as [number, Booked]] : [];
    });
  }

  agreesWith({ running, evicted }: Outcome): boolean {
    const describe = (runs: [number, Booked][], gone: number[]) =>
      JSON.stringify([runs.map(([job, booked]) => [job, describeBooked(booked)]), [...new Set(gone)].sort()]);
    const real = [...running].map(([job, flavors]): [number, Booked] => [job, this.bookedOf(job, flavors)]);
    return (
      describe(real, evicted) ===
      describe(
        this.running(),
        this.evicted.map(([job]) => job),
      )
    );
  }

  private apply(step: Step, at: number): void {
    if (step.does === 'stop') {
      const id =
        step.kind === 'LocalQueue' ? `localqueue:${NAMESPACE}:${step.queue}` : `clusterqueue:${step.queue}`;
      this.state.setStop(id, STOPS[step.policy]);
    } else if (step.does === 'submit') this.state.submit(step.job, this.shapes[step.job]!, at);
    else this.state.remove(step.job);
  }
}
