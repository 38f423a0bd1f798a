// Kueue's choice of flavors, for `why` and for replays alike:
// https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/flavorassigner/flavorassigner.go

import type { RejectedFlavor } from '../messages';
import type { Flavor } from '../read/admission-resources';
import type { PodSetNeed } from '../read/pod-sets';
import type { Policies } from '../read/policies';
import type { QuotaSpec } from '../types';
import { flavorsWith, usableFlavors } from './flavor-match';
import { toUnits } from './lending';

/** An amount of one resource of one flavor, in units. A column is the caller's number for that pair. */
export interface Ask {
  readonly column: number;
  readonly resource: string;
  readonly amount: number;
}

export interface Option {
  readonly flavor: string;
  /** Its place among all the flavors of its resource group. */
  readonly position: number;
  readonly asks: Ask[];
}

/** What one pod set asks of one resource group. All of it comes from one flavor. */
export interface Part {
  readonly podSet: number;
  /** The group's flavors. */
  readonly listed: string[];
  /** Those that suit the pod set. */
  readonly options: Option[];
  /** What rules out the first of the others. */
  readonly ruledOutBy: RejectedFlavor['by'];
}

export interface Supply {
  quotas: QuotaSpec[];
  flavors: ReadonlyMap<string, Flavor>;
  rejected: RejectedFlavor[];
  columnOf(flavor: string, resource: string): number;
}

/** Resources without quota are left out. */
export function partsOf(podSets: PodSetNeed[], { quotas, flavors, rejected, columnOf }: Supply): Part[] {
  return podSets.flatMap(({ name, pods, requests, nodes }, podSet) => {
    const rejection = (flavor: string | undefined): RejectedFlavor | undefined =>
      rejected.find(
        (one) =>
          one.flavor === flavor &&
          (one.podSet ?? name) === name &&
          (one.by !== 'nodes' || !flavors.has(flavor)),
      );
    const asked = Object.entries({ pods, ...requests })
      .map(([resource, amount]) => ({ resource, amount, listed: flavorsWith(quotas, resource) }))
      .filter(({ amount, listed }) => amount > 0 && listed.length > 0);
    // A flavor belongs to only one group.
    const leaders = asked.filter((one) => one === asked.find(({ listed }) => listed[0] === one.listed[0]));
    return leaders.map(({ listed }): Part => {
      const group = asked.filter((one) => one.listed[0] === listed[0]);
      const usable = usableFlavors(listed, flavors, nodes);
      const options = usable
        .filter((flavor) => !rejection(flavor))
        .map((flavor) => ({
          flavor,
          position: listed.indexOf(flavor),
          asks: group.map(({ resource, amount }) => ({
            column: columnOf(flavor, resource),
            resource,
            amount: toUnits(resource, amount),
          })),
        }));
      return { podSet, listed, options, ruledOutBy: rejection(usable[0])?.by ?? 'nodes' };
    });
  });
}

/** How an amount could be had, from worst to best. */
export const NO_FIT = 0;
export const NO_VICTIMS = 1;
export const PREEMPTS = 2;
export const RECLAIMS = 3;
export const FITS = 4;
const MODES = 8;

/** One of the modes above, and the height of the cohort that must lend, in one number so that nothing is allocated. */
export function verdictOf(mode: number, height: number): number {
  return mode + MODES * height;
}

export interface Judge {
  judge(column: number, amount: number): number;
}

export type Fungibility = Pick<
  Policies,
  'triesNextToAvoidBorrowing' | 'triesNextToAvoidPreempting' | 'prefersPreempting'
>;

const modeOf = (verdict: number): number => verdict & (MODES - 1);
const heightOf = (verdict: number): number => (verdict / MODES) | 0;

function isBetter(a: number, b: number, { prefersPreempting }: Fungibility): boolean {
  const modes = modeOf(a) - modeOf(b);
  if (modes !== 0 && Math.min(modeOf(a), modeOf(b)) <= NO_VICTIMS) return modes > 0;
  const heights = heightOf(b) - heightOf(a);
  return (prefersPreempting ? heights || modes : modes || heights) > 0;
}

function endsSearch(verdict: number, fungibility: Fungibility): boolean {
  const mode = modeOf(verdict);
  if (mode <= NO_VICTIMS || (mode < FITS && fungibility.triesNextToAvoidPreempting)) return false;
  return heightOf(verdict) === 0 || !fungibility.triesNextToAvoidBorrowing;
}

/** The flavors for one workload. Like Kueue, a further attempt goes on behind the flavors that the last one chose. */
export class Choice {
  /** For each part, the index of its option. */
  readonly picks: number[] = [];
  /** For each part, a bit for each ask that has no room without preemption. */
  readonly lacking: number[] = [];
  /** All has room without preemption. */
  fits = false;
  /** Of the highest cohort that must lend. Zero if it does not borrow. */
  height = 0;
  /** Another attempt would try other flavors. */
  hasMore = false;
  private readonly resumeAt: number[] = [];

  restart(): void {
    this.hasMore = false;
  }

  /** Returns the index of the part that found no flavor, or -1. */
  attempt(parts: Part[], judge: Judge, fungibility: Fungibility): number {
    const resumes = this.hasMore;
    let failed = -1;
    this.fits = true;
    this.height = 0;
    for (let at = 0; at < parts.length && failed < 0; at++)
      if (!this.pick(parts, at, resumes ? (this.resumeAt[at] ?? 0) : 0, judge, fungibility)) failed = at;
    this.hasMore = false;
    const failedPodSet = failed < 0 ? -1 : (parts[failed] as Part).podSet;
    for (let at = 0; at < parts.length; at++) {
      if (failed >= 0 && (parts[at] as Part).podSet >= failedPodSet) this.resumeAt[at] = 0;
      else if (this.resumeAt[at] !== 0) this.hasMore = true;
    }
    return failed;
  }

  /** What the parts before `at` have taken of a column. */
  takenBefore(parts: Part[], at: number, column: number): number {
    let taken = 0;
    for (let earlier = 0; earlier < at; earlier++)
      for (const ask of parts[earlier]?.options[this.picks[earlier] ?? 0]?.asks ?? [])
        if (ask.column === column) taken += ask.amount;
    return taken;
  }

  private pick(parts: Part[], at: number, from: number, judge: Judge, fungibility: Fungibility): boolean {
    const { options, listed } = parts[at] as Part;
    let best = NO_FIT;
    let bestHeight = 0;
    this.resumeAt[at] = 0;
    for (let index = 0; index < options.length; index++) {
      const { position, asks } = options[index] as Option;
      if (position < from) continue;
      let worst = FITS;
      let height = 0;
      let lacking = 0;
      for (let bit = 0; bit < asks.length && worst !== NO_FIT; bit++) {
        const { column, amount } = asks[bit] as Ask;
        const verdict = judge.judge(column, at === 0 ? amount : amount + this.takenBefore(parts, at, column));
        if (isBetter(worst, verdict, fungibility)) worst = verdict;
        if (modeOf(verdict) !== FITS) lacking |= 1 << bit;
        height = Math.max(height, heightOf(verdict));
      }
      const ends = endsSearch(worst, fungibility);
      if (ends || isBetter(worst, best, fungibility)) {
        best = worst;
        bestHeight = height;
        this.picks[at] = index;
        this.lacking[at] = lacking;
      }
      if (ends) {
        this.resumeAt[at] = (position + 1) % listed.length;
        break;
      }
    }
    if (best === NO_FIT) return false;
    this.fits &&= this.lacking[at] === 0;
    this.height = Math.max(this.height, bestHeight);
    return true;
  }
}
