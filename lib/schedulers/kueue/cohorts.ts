import { shape, text } from '@/lib/kube/lenient';
import type { KubeObject, ResourceFamily } from '@/lib/kube/types';
import type { Notice } from '@/lib/model/common';
import { remembered } from '@/lib/model/intern';
import type { Tally } from '@/lib/model/records';
import type { Feed, World } from '../scheduler';
import { warnIf } from '../shared/planning';
import { type Headroom, Ledger } from './cohort-ledger';
import { type CohortSpec, type Forest, growForest, rootOf, subtreeOf, type TreeNode } from './cohort-tree';
import { resourceGroups } from './read-quotas';
import { GROUP } from './resources';
import type { KueueQueue, KueueWork } from './types';

const COHORTS: ResourceFamily = {
  group: GROUP,
  versions: ['v1beta2', 'v1beta1', 'v1alpha1'],
  plural: 'cohorts',
};

// v1alpha1 calls the parent `parent`.
const cohortSchema = shape({ spec: shape({ parentName: text, parent: text, resourceGroups }) });

function readCohort(object: KubeObject): CohortSpec {
  const { spec } = cohortSchema.parse(object);
  return { parent: spec.parentName || spec.parent || undefined, quotas: spec.resourceGroups };
}

/** The cohort trees of one cluster. They are worked out when asked for, and remembered until something changes. */
export class Cohorts {
  readonly feed: Feed = {
    family: COHORTS,
    role: 'extra',
    upsert: (object, name) => this.put(name, readCohort(object)),
    remove: (name) => this.put(name, undefined),
  };
  private readonly specs = new Map<string, CohortSpec>();
  private readonly ledgers = new Map<string, Ledger>();
  private readonly tallies = new Map<string, Tally>();
  private grown: Forest | undefined;
  private seen = { queues: -1, anything: -1 };

  constructor(
    private readonly world: World<KueueQueue, KueueWork>,
    private readonly touchAll: () => void,
    readonly touchQueue?: (id: string) => void,
  ) {}

  /** False while Cohort objects cannot be read: a cohort may then have a parent or quota that is not seen. */
  get known(): boolean {
    return !['connecting', 'forbidden'].includes(this.world.feed(COHORTS).status);
  }

  get forest(): Forest {
    const { records } = this.world;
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

  /** Those that Cohort objects have quota of, which need not be any ClusterQueue's. */
  resources(): string[] {
    return [...this.specs.values()].flatMap(({ quotas }) => quotas.map(({ resource }) => resource));
  }

  /** Good for the nodes of the `forest` that was read last. */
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
    return remembered(this.tallies, id, () => this.world.records.tally(id));
  }

  /** Nothing, for a resource that the ClusterQueue has no quota of in that flavor. */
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
    return (node ? subtreeOf(rootOf(node)) : []).flatMap(({ queueId }) =>
      queueId && queueId !== queue.id ? (this.world.records.queue(queueId) ?? []) : [],
    );
  }

  /** The cohorts above the queue's own, nearest first. A cycle is cut at the same link for all queues. */
  parentsOf(queue: KueueQueue): string[] {
    const names: string[] = [];
    for (let node = this.nodeOf(queue)?.parent?.parent; node; node = node.parent) names.push(node.name);
    return names;
  }

  isCyclic({ cohort }: KueueQueue): boolean {
    const passed = new Set<string>();
    for (let name = cohort; name; name = this.specs.get(name)?.parent) {
      if (passed.has(name)) return true;
      passed.add(name);
    }
    return false;
  }

  warnings(queue: KueueQueue): Notice[] {
    return warnIf(
      this.isCyclic(queue),
      'cohortCycle',
      "The parents of its cohort form a cycle, so Kueue admits nothing here although it reports the queue active. Correct a Cohort's parentName.",
    );
  }

  private nodeOf({ id }: KueueQueue): TreeNode | undefined {
    return this.forest.byQueueId.get(id);
  }

  private put(name: string, spec: CohortSpec | undefined): void {
    // With fair sharing, a Cohort's status moves with every admission.
    if (JSON.stringify(spec) === JSON.stringify(this.specs.get(name))) return;
    if (spec) this.specs.set(name, spec);
    else this.specs.delete(name);
    this.grown = undefined;
    this.touchAll();
  }
}
