// Requests, prepared once so that replays work with numbers alone.

import type { Request, Shape } from '@/lib/forecast/admission';
import { remembered } from '@/lib/model/common/intern';
import type { Amounts } from '@/lib/model/common/quantity';
import type { Booked } from '@/lib/model/records';
import type { Flavor } from '../read/admission-resources';
import type { PodSetNeed } from '../read/pod-sets';
import { misfitOf, neverFitsMessage, undeclaredResources } from './fit';
import { type Ask, type Part, partsOf } from './flavors';
import { book, type Cell, fromUnits, toUnits, type Usage } from './lending';
import type { ClusterQueueSetup, KueueNeeds, KueueSetup, LocalQueueSetup } from './setup';
import type { Node, Tree } from './tree';

export interface Take {
  readonly column: number;
  /** Its index in `Tree.resources`. */
  readonly kind: number;
  readonly cell: Cell;
  readonly amount: number;
}

/** The quota that a job holds, or would hold. */
export interface Grant {
  readonly takes: Take[];
  readonly booked: Booked;
}

/** `sign` is -1 to give it back. */
export function bookAll(usage: Usage, takes: Take[], sign: number): void {
  for (const { cell, amount } of takes) book(usage, cell, sign * amount);
}

/** Where work that is submitted to one queue goes. */
export interface Door {
  readonly tree: Tree;
  readonly node: Node;
  readonly queue: ClusterQueueSetup;
  /** Undefined for work that is known only by its ClusterQueue. */
  readonly local: LocalQueueSetup | undefined;
}

export function onePod(requests: Amounts): PodSetNeed {
  const nodes = { selector: [], affinity: [], tolerations: [] };
  return { name: undefined, asks: { pods: 1, ...requests }, requests, pods: 1, nodes };
}

const NO_FLAVORS = new Map<string, Flavor>();

export class KueueShape implements Shape {
  readonly grantedBy: string | undefined;
  readonly pool: string | undefined;
  readonly neverFits: string | undefined;
  readonly priority: number;
  /** False for work that Kueue passes over, which does not hold up a StrictFIFO queue either. */
  readonly competes: boolean;
  readonly parts: Part[] = [];
  /** By the index in `Tree.resources`: the most that it needs of a single flavor for certain. */
  readonly sizes: number[] = [];
  private readonly chosen = new Map<number, Grant>();
  private readonly restored = new WeakMap<Booked, Grant>();

  constructor(
    readonly index: number,
    readonly door: Door | undefined,
    { priority, requests, needs }: Request<KueueNeeds>,
    setup: KueueSetup,
  ) {
    const fault = door ? (door.queue.fault ?? door.local?.fault) : 'Its queue does not exist.';
    this.grantedBy = door?.queue.id;
    this.pool = door?.tree.nodes.find(({ queue }) => queue)?.queue?.id;
    this.neverFits = fault;
    this.priority = priority;
    this.competes = fault === undefined;
    if (!door) return;

    const { tree, node, queue } = door;
    const counts = ([resource]: [string, number]): boolean =>
      !setup.excludedPrefixes.some((prefix) => resource.startsWith(prefix));
    const podSets = (needs?.podSets ?? [onePod(requests)]).map((podSet) => ({
      ...podSet,
      requests: Object.fromEntries(Object.entries(podSet.requests).filter(counts)),
    }));
    const { quotas } = queue;
    const flavors = needs ? new Map(setup.flavors) : NO_FLAVORS;
    const attempt = needs?.findings ?? {
      uncovered: setup.ignoresUndeclared ? [] : undeclaredResources(podSets, quotas),
      rejected: [],
    };
    const room = (flavor: string, resource: string): number =>
      fromUnits(resource, node.cells[tree.columnOf(flavor, resource)]?.most ?? 0);
    const misfit = misfitOf(podSets, { quotas, flavors, room, attempt });
    this.neverFits ??= misfit && neverFitsMessage(queue, misfit);
    this.parts = partsOf(podSets, { quotas, flavors, rejected: attempt.rejected, columnOf: tree.columnOf });
    const asks = this.parts.flatMap(({ options }) => options[0]?.asks ?? []);
    this.sizes = tree.resources.map((resource) =>
      misfit ? Infinity : Math.max(0, ...asks.map((ask) => (ask.resource === resource ? ask.amount : 0))),
    );
  }

  /** `picks` has the index of an option for each part. */
  grantFor(picks: number[]): Grant {
    const { parts } = this;
    let key = 0;
    for (let at = 0; at < parts.length; at++) key = key * (parts[at]?.options.length ?? 1) + (picks[at] ?? 0);
    const known = this.chosen.get(key);
    if (known) return known;
    const takes = this.takesOf(parts.flatMap(({ options }, at) => options[picks[at] ?? 0]?.asks ?? []));
    const byFlavor = new Map<string, Amounts>();
    for (const { column, amount } of takes) {
      const { flavor = '', resource = '' } = this.door?.tree.columns[column] ?? {};
      remembered(byFlavor, flavor, (): Amounts => ({}))[resource] = fromUnits(resource, amount);
    }
    const grant = { takes, booked: [...byFlavor] };
    if (Number.isSafeInteger(key)) this.chosen.set(key, grant);
    return grant;
  }

  grantOf(booked: Booked): Grant {
    const known = this.restored.get(booked);
    if (known) return known;
    const asks = booked.flatMap(([flavor, amounts]) =>
      Object.entries(amounts).map(([resource, amount]) => ({
        column: this.door?.tree.columnOf(flavor, resource) ?? -1,
        resource,
        amount: toUnits(resource, amount),
      })),
    );
    const grant = { takes: this.takesOf(asks), booked };
    this.restored.set(booked, grant);
    return grant;
  }

  private takesOf(asks: Ask[]): Take[] {
    const amounts = new Map<number, number>();
    for (const { column, amount } of asks) amounts.set(column, (amounts.get(column) ?? 0) + amount);
    return [...amounts].flatMap(([column, amount]) => {
      const [cell, kind] = [this.door?.node.cells[column], this.door?.tree.columns[column]?.kind];
      return cell && kind !== undefined && amount > 0 ? { column, kind, cell, amount } : [];
    });
  }
}
