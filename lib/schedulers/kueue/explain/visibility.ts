import { z } from 'zod';
import type { KubeClient } from '@/lib/kube/client';
import { isKubeError } from '@/lib/kube/errors';
import { objectKey, resourcePath } from '@/lib/kube/types';
import type { PendingOrder } from '@/lib/model/records';
import { CLUSTER_QUEUES, GROUP } from '../resources';
import type { KueueState } from '../state';
import type { KueueQueue, KueueWork } from '../types';
import { grantorOf, linesOf } from './pending-order';

// Each call makes Kueue sort a whole queue, and there is no watch.
const BUDGET = { calls: 10, perMs: 5_000 };
const ASK_AGAIN_MS = { changed: 2_000, unchanged: 15_000, failed: 60_000 };
const SILENCE_MS = 2_000;
const ASKED_POSITIONS = 1_000;
const KEPT_ANSWERS = 50;

const summarySchema = z.object({
  items: z
    .array(
      z.object({
        metadata: z.object({ name: z.string(), namespace: z.string() }),
        positionInClusterQueue: z.int(),
      }),
    )
    .nullish(),
});

interface Answer {
  askedAt: number;
  /** The pending order's fingerprint at the time of the request. */
  fingerprint: number;
  positions: Map<string, number>;
}

function fingerprintOf(lines: PendingOrder[]): number {
  return lines.reduce((all, { fingerprint }) => all ^ fingerprint, 0);
}

/** Kueue's own positions, from its visibility API, for the queues that somebody is looking at. */
export class Visibility {
  private readonly answers = new Map<string, Answer>();
  private readonly asking = new Map<string, Promise<string[]>>();
  private calls: number[] = [];
  private failedAt = -Infinity;

  constructor(
    private readonly schedulerState: KueueState,
    private readonly client: KubeClient,
    private readonly signal: AbortSignal,
  ) {}

  /** Kueue's position for the work. Undefined if there is none, or the pending order has changed since. */
  positionOf(work: KueueWork, queue: KueueQueue, lines: PendingOrder[]): number | undefined {
    const answer = this.answers.get(queue.id);
    return answer?.fingerprint === fingerprintOf(lines) ? answer.positions.get(objectKey(work)) : undefined;
  }

  async learn(work: KueueWork[]): Promise<string[]> {
    if (this.schedulerState.now() - this.failedAt < ASK_AGAIN_MS.failed) return [];
    const queues = new Set(
      work.flatMap((one) => (one.rankedAt && grantorOf(this.schedulerState, one)) || []),
    );
    return (
      await Promise.all([...queues].map((queue) => this.asking.get(queue.id) ?? this.askIfDue(queue)))
    ).flat();
  }

  private askIfDue(queue: KueueQueue): Promise<string[]> | string[] {
    const now = this.schedulerState.now();
    this.calls = this.calls.filter((at) => now - at < BUDGET.perMs);
    if (this.calls.length >= BUDGET.calls) return [];
    const fingerprint = fingerprintOf(linesOf(this.schedulerState, queue));
    const last = this.answers.get(queue.id);
    if (last && now - last.askedAt < ASK_AGAIN_MS[last.fingerprint === fingerprint ? 'unchanged' : 'changed'])
      return [];
    this.calls.push(now);
    const asked = this.ask(queue, { askedAt: now, fingerprint }).finally(() => this.asking.delete(queue.id));
    this.asking.set(queue.id, asked);
    return asked;
  }

  private async ask(queue: KueueQueue, moment: Omit<Answer, 'positions'>): Promise<string[]> {
    const version = this.schedulerState.feed(CLUSTER_QUEUES).resource?.version ?? '';
    const resource = { group: `visibility.${GROUP}`, version, plural: CLUSTER_QUEUES.plural };
    try {
      const { items } = summarySchema.parse(
        await this.client.json({
          path: resourcePath(resource, { name: queue.name, subresource: 'pendingworkloads' }),
          query: { limit: ASKED_POSITIONS },
          signal: this.signal,
          silenceMs: SILENCE_MS,
        }),
      );
      const positions = (items ?? []).map(
        (item) => [objectKey(item.metadata), item.positionInClusterQueue + 1] as const,
      );
      this.answers.delete(queue.id);
      this.answers.set(queue.id, { ...moment, positions: new Map(positions) });
      for (const id of [...this.answers.keys()].slice(0, -KEPT_ANSWERS)) this.answers.delete(id);
      return [queue.id];
    } catch (error) {
      // If the API has answered before, a 404 means that Kueue has not seen this queue yet. Any other failure means
      // that the API is absent, forbidden or down.
      if (this.answers.size > 0 && isKubeError(error, 'notFound')) return [];
      this.failedAt = this.schedulerState.now();
      const known = [...this.answers.keys()];
      this.answers.clear();
      return known;
    }
  }
}
