import { parseAmounts, parseQuantity, tidy } from '@/lib/model/common/quantity';
import { memoize } from '../../support/memoize';
import type { PodSetAssignment, ResourceGroup } from '../types';

/** Amounts by `slot`. */
export type Usage = Map<string, number>;

/** Quota is kept for each resource of each flavor. */
export function slot(flavor: string, resource: string): string {
  return `${flavor} ${resource}`;
}

export function usageOf(assignments: PodSetAssignment[]): Usage {
  const usage: Usage = new Map();
  for (const { flavors, resourceUsage } of assignments) {
    for (const [resource, amount] of Object.entries(parseAmounts(resourceUsage))) {
      const key = slot(flavors?.[resource] ?? '', resource);
      usage.set(key, tidy((usage.get(key) ?? 0) + amount));
    }
  }
  return usage;
}

const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi'];

export function formatQuantity(resource: string, amount: number): string {
  if (!Number.isInteger(amount)) return `${Math.round(amount * 1000)}m`;
  if (amount === 0 || !/memory|storage/.test(resource)) return String(amount);
  const power = BINARY_SUFFIXES.findLastIndex((_, exponent) => amount % 1024 ** exponent === 0);
  return `${amount / 1024 ** power}${BINARY_SUFFIXES[power]}`;
}

interface Limits {
  nominal: number;
  borrowing: number;
  lending: number;
}

const NO_QUOTA: Limits = { nominal: 0, borrowing: Infinity, lending: Infinity };

const limitsIn = memoize((groups: ResourceGroup[]): Map<string, Limits> => {
  const limits = new Map<string, Limits>();
  for (const flavor of groups.flatMap(({ flavors }) => flavors)) {
    for (const { name, nominalQuota, borrowingLimit, lendingLimit } of flavor.resources) {
      limits.set(slot(flavor.name, name), {
        nominal: parseQuantity(nominalQuota) ?? 0,
        borrowing: parseQuantity(borrowingLimit) ?? Infinity,
        lending: parseQuantity(lendingLimit) ?? Infinity,
      });
    }
  }
  return limits;
});

/** A ClusterQueue or a cohort in the tree along which quota is lent. */
export class QuotaNode {
  private parent: QuotaNode | undefined;
  private readonly children: QuotaNode[] = [];
  private readonly limits: Map<string, Limits>;
  private readonly booked: Usage = new Map();
  /** Worked out once, because the scheduler asks for each Workload that it tries. */
  private readonly capacities: Usage = new Map();

  constructor(groups: ResourceGroup[] = []) {
    this.limits = limitsIn(groups);
  }

  get root(): QuotaNode {
    return this.parent?.root ?? this;
  }

  /** A link that would close a cycle is left out. */
  join(parent: QuotaNode): void {
    if (parent.root === this) return;
    this.parent = parent;
    parent.children.push(this);
    for (let node: QuotaNode | undefined = parent; node; node = node.parent) node.capacities.clear();
  }

  /** A `sign` of -1 takes it back. */
  book(usage: Usage, sign: 1 | -1 = 1): void {
    for (const [key, amount] of usage)
      this.booked.set(key, tidy((this.booked.get(key) ?? 0) + sign * amount));
  }

  /** Whether `extra` more would be beyond its own quota. */
  borrows(key: string, extra: number = 0): boolean {
    return this.used(key) + extra > this.capacity(key);
  }

  /** What it can still take, borrowing included. With `idle`, what it could take if nothing ran anywhere. */
  available(key: string, idle: boolean = false): number {
    const used = idle ? 0 : this.used(key);
    if (!this.parent) return tidy(this.capacity(key) - used);
    const kept = this.kept(key);
    const allowed = this.capacity(key) - kept - Math.max(0, used - kept) + this.limitsOf(key).borrowing;
    return tidy(Math.max(0, kept - used) + Math.min(allowed, this.parent.available(key, idle)));
  }

  private limitsOf(key: string): Limits {
    return this.limits.get(key) ?? NO_QUOTA;
  }

  private capacity(key: string): number {
    if (this.children.length === 0) return this.limitsOf(key).nominal;
    const capacity =
      this.capacities.get(key) ??
      this.children.reduce(
        (sum, child) => sum + child.capacity(key) - child.kept(key),
        this.limitsOf(key).nominal,
      );
    this.capacities.set(key, capacity);
    return capacity;
  }

  /** The part that it never lends. */
  private kept(key: string): number {
    const { lending } = this.limitsOf(key);
    return lending === Infinity ? 0 : Math.max(0, this.capacity(key) - lending);
  }

  private used(key: string): number {
    return this.children.reduce(
      (sum, child) => sum + Math.max(0, child.used(key) - child.kept(key)),
      this.booked.get(key) ?? 0,
    );
  }
}
