import { shape, text } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import { remembered } from '@/lib/model/common/intern';
import type { Notice } from '@/lib/model/common/schemas';
import { listed } from '@/lib/model/common/words';
import type { FairSharing } from '@/lib/model/queues/queue';
import type { Tally } from '@/lib/model/records';
import type { Feed, SchedulerState } from '@/lib/schedulers/scheduler';
import { warnIf } from '@/lib/schedulers/shared/planning';
import { readShares } from '../read/quotas';
import { COHORTS } from '../resources';
import type { KueueQueue, KueueWork, QuotaSpec } from '../types';
import { type Headroom, Ledger } from './cohort-ledger';
import { type CohortSpec, type Forest, growForest, rootOf, subtreeOf, type TreeNode } from './cohort-tree';

// v1alpha1 calls the parent `parent`.
const cohortSchema = shape({ spec: shape({ parentName: text, parent: text }) });

// From v0.20. Earlier releases report such a queue as active.
const CYCLE_REASON = 'CohortCycleDetected';

export function readCohort(object: KubeObject): [CohortSpec, FairSharing | undefined] {
  const { spec } = cohortSchema.parse(object);
  const { quotas, fairSharing } = readShares(object);
  return [{ parent: spec.parentName || spec.parent || undefined, quotas }, fairSharing];
}

/** The cohort trees of one cluster. They are worked out when asked for, and remembered until something changes. */
export class Cohorts {
  readonly feed: Feed = {
    family: COHORTS,
    role: 'extra',
    upsert: (object, name) => this.put(name, ...readCohort(object)),
    remove: (name) => this.put(name, undefined, undefined),
  };
  /** Rises when a cohort's weight changes, which the `forest` does not tell. */
  weightRevision = 0;
  private readonly specs = new Map<string, CohortSpec>();
  private readonly shares = new Map<string, FairSharing>();
  private readonly ledgers = new Map<string, Ledger>();
  private readonly tallies = new Map<string, Tally>();
  private grown: Forest | undefined;
  private seen = { queues: -1, anything: -1 };

  constructor(
    private readonly schedulerState: SchedulerState<KueueQueue, KueueWork>,
    private readonly touchAll: () => void,
    private readonly touchQueue: (id: string) => void,
  ) {}

  /** False while Cohort objects cannot be read: a cohort may then have a parent or quota that is not seen. */
  get known(): boolean {
    return !['connecting', 'forbidden'].includes(this.schedulerState.feed(COHORTS).status);
  }

  get forest(): Forest {
    const { records } = this.schedulerState;
    const { queues, anything } = records.revision;
    if (!this.grown || queues !== this.seen.queues) {
      this.grown = growForest(records.queues(), this.specs);
      this.ledgers.clear();
    }
    if (anything !== this.seen.anything) {
      this.tallies.clear();
      for (const ledger of this.ledgers.values()) ledger.forgetUsage();
    }
    this.seen = { queues, anything };
    return this.grown;
  }

  /** Those with an object, and those that are only named. */
  names(): string[] {
    return this.forest.roots.flatMap(subtreeOf).flatMap(({ name, queueId }) => (queueId ? [] : name));
  }

  /** For a preview: the same over other records, with these Cohort objects replaced or added. */
  copyWith(schedulerState: SchedulerState<KueueQueue, KueueWork>, objects: KubeObject[]): Cohorts {
    const copy = new Cohorts(
      schedulerState,
      () => {},
      () => {},
    );
    for (const [name, spec] of this.specs) copy.specs.set(name, spec);
    for (const [name, share] of this.shares) copy.shares.set(name, share);
    for (const object of objects) copy.feed.upsert(object, object.metadata.name);
    return copy;
  }

  /** The resources that Cohort objects have quota for, even if no ClusterQueue has. */
  resources(): string[] {
    return [...this.specs.values()].flatMap(({ quotas }) => quotas.map(({ resource }) => resource));
  }

  /** Valid only for the nodes of the most recently read `forest`. */
  ledger(flavor: string, resource: string): Ledger {
    const key = `${flavor} ${resource}`;
    const booked = (id: string): number => {
      const { used, reserved } = this.tally(id);
      return (used.get(flavor)?.[resource] ?? 0) + (reserved.get(flavor)?.[resource] ?? 0);
    };
    return remembered(this.ledgers, key, () => new Ledger(flavor, resource, booked));
  }

  /** As of when the `forest` was read last. */
  tally(id: string): Tally {
    return remembered(this.tallies, id, () => this.schedulerState.records.tally(id));
  }

  /** Zero for a resource that the ClusterQueue has no quota for in that flavor. */
  headroom(queue: KueueQueue, flavor: string, resource: string): Headroom {
    const node = this.nodeOf(queue);
    const ledger = this.ledger(flavor, resource);
    if (!node || !ledger.specOf(node)) return { free: 0, most: 0 };
    // `free` adds up the whole tree's use, which a caller that wants only `most` need not pay for.
    return {
      most: ledger.most(node),
      get free(): number {
        return ledger.free(node);
      },
    };
  }

  /** The other ClusterQueues of its whole tree. */
  peers(queue: KueueQueue): KueueQueue[] {
    const node = this.nodeOf(queue);
    return node ? this.othersUnder(rootOf(node), queue) : [];
  }

  /** The cohorts above the queue's own, nearest first. A cycle is cut at the same link for all queues. */
  parentsOf(queue: KueueQueue): string[] {
    const names: string[] = [];
    if (this.cycleAbove(queue.cohort).length > 0) {
      for (let node = this.nodeOf(queue)?.parent?.parent; node; node = node.parent) names.push(node.name);
      return names;
    }
    // Every row of the queue list calls this, so avoid rebuilding the forest, which visits all queues.
    const parentOf = (name: string = ''): string | undefined => this.specs.get(name)?.parent;
    for (let name = parentOf(queue.cohort); name; name = parentOf(name)) names.push(name);
    return names;
  }

  /** The highest cohort that some of these quotas are lent to, and the other ClusterQueues under it. */
  borrowersOf(queue: KueueQueue, quotas: QuotaSpec[]): { cohort: string; peers: KueueQueue[] } | undefined {
    let top = this.nodeOf(queue)?.parent;
    if (!top || this.isCyclic(queue)) return undefined;
    for (let lent = quotas; top.parent; top = top.parent) {
      const from = top;
      lent = lent.filter(({ flavor, resource }) => this.ledger(flavor, resource).lendable(from) > 0);
      if (lent.length === 0) break;
    }
    return { cohort: top.name, peers: this.othersUnder(top, queue) };
  }

  fairSharingOf(cohort: string): FairSharing | undefined {
    return this.shares.get(cohort);
  }

  /** The cohorts of the cycle that its parents lead into, by name. None if they lead to a root. */
  cycleAbove(cohort: string | undefined): string[] {
    const passed: string[] = [];
    for (let name = cohort; name; name = this.specs.get(name)?.parent) {
      if (passed.includes(name)) return passed.slice(passed.indexOf(name)).sort();
      passed.push(name);
    }
    return [];
  }

  isCyclic({ cohort, active }: KueueQueue): boolean {
    return active?.reason === CYCLE_REASON || this.cycleAbove(cohort).length > 0;
  }

  /** What to add to Kueue's own report of a cycle. */
  cycleAdvice({ cohort, active }: KueueQueue): string {
    if (active?.reason !== CYCLE_REASON) return '';
    const cycle = this.cycleAbove(cohort);
    return ` Correct the parentName of ${cycle.length > 0 ? `a Cohort among ${listed(cycle)}` : 'a Cohort above it'}.`;
  }

  warnings({ cohort, active }: KueueQueue): Notice[] {
    const cycle = active?.reason === CYCLE_REASON ? [] : this.cycleAbove(cohort);
    return warnIf(
      cycle.length,
      'cohortCycle',
      `The parents of ${listed(cycle)} form a cycle, so Kueue admits nothing here, whatever the queue's Active condition says. Correct the parentName of one of those Cohorts.`,
    );
  }

  private othersUnder(top: TreeNode, queue: KueueQueue): KueueQueue[] {
    return subtreeOf(top).flatMap(({ queueId }) =>
      queueId && queueId !== queue.id ? (this.schedulerState.records.queue(queueId) ?? []) : [],
    );
  }

  private nodeOf({ id }: KueueQueue): TreeNode | undefined {
    return this.forest.byQueueId.get(id);
  }

  /** A fair share changes with every admission, so it must not rebuild the trees or refresh every queue. */
  private putShare(name: string, share: FairSharing | undefined): void {
    if (JSON.stringify(share) === JSON.stringify(this.shares.get(name))) return;
    if (share?.weight !== this.shares.get(name)?.weight) this.weightRevision++;
    if (share) this.shares.set(name, share);
    else this.shares.delete(name);
    // Only the quota trees show it, and those are drawn again when any queue is touched.
    const [any] = this.schedulerState.records.queues();
    if (any) this.touchQueue(any.id);
  }

  private put(name: string, spec: CohortSpec | undefined, share: FairSharing | undefined): void {
    this.putShare(name, share);
    if (JSON.stringify(spec) === JSON.stringify(this.specs.get(name))) return;
    if (spec) this.specs.set(name, spec);
    else this.specs.delete(name);
    this.grown = undefined;
    this.touchAll();
  }
}
