import type { Right } from '@/lib/kube/access';
import { messageOf } from '@/lib/kube/errors';
import type { Clock } from '@/lib/model/common/clock';
import type { Lane } from './rate-limiter';
import { keyOf } from './reviews';

/** With a stream's heartbeat and a review's timeout added, a revoked right stops working within a minute. */
export const GRANT_MS = 30_000;
/** The longest that a denial is cached. */
export const DENIAL_MS = 600_000;
// Grants are renewed before they expire, so that an active user never waits.
const RENEW_MS = 20_000;
const RETRY_MS = 1_000;
const SWEEP_WORKERS = 4;
const SWEEP_UNWATCHED_MS = 60_000;

interface Answer {
  right: Right;
  allowed: boolean;
  at: number;
  failure?: string;
}

/** The cached access review results of one user in one cluster. */
export class Grants {
  /** Oldest first. */
  private readonly answers = new Map<string, Answer>();
  /** The grants and failures among them. A tenant has a few, and a denial for nearly every namespace. */
  private readonly live = new Map<string, Answer>();
  private readonly asking = new Map<string, Promise<void>>();
  private backlog: Right[] = [];
  private backlogAt = 0;
  private sweepers = 0;
  private awaited: { progress: Promise<void>; announce(): void } | undefined;

  constructor(
    private readonly review: (right: Right, lane: Lane) => Promise<boolean>,
    private readonly clock: Clock,
  ) {}

  get sweeping(): boolean {
    return this.sweepers > 0;
  }

  /** The error of a failed review, if there is one. */
  get failure(): string | undefined {
    for (const { failure } of this.live.values()) if (failure) return failure;
    return undefined;
  }

  held(): Right[] {
    const since = this.clock.now() - GRANT_MS;
    return [...this.live.values()].flatMap(({ right, allowed, at }) =>
      allowed && at > since ? [right] : [],
    );
  }

  /** Resolves when a review finds a new grant or fails, or when none is left to run. */
  progress(): Promise<void> {
    if (this.asking.size === 0) return Promise.resolve();
    let announce = (): void => {};
    this.awaited ??= { progress: new Promise((resolve) => (announce = resolve)), announce };
    return this.awaited.progress;
  }

  wasAsked(right: Right): boolean {
    return this.answers.has(keyOf(right));
  }

  /** Asks again about each grant and each failure. Resolves once none of them is out of date. */
  renew(): Promise<void> {
    const now = this.clock.now();
    for (const [key, { at }] of this.answers) {
      if (now - at <= 2 * DENIAL_MS) break;
      if (!this.live.has(key)) this.answers.delete(key);
    }
    return this.settle(
      Array.from(this.live.values(), ({ right }) => right),
      DENIAL_MS,
    );
  }

  /** Resolves once each right has a current answer. Never rejects: a review that fails means no. */
  async settle(rights: Right[], denialMs: number): Promise<void> {
    const awaited = rights.flatMap((right) => {
      if (!this.isDue(right, denialMs)) return [];
      const known = this.answers.get(keyOf(right));
      const asked = this.ask(right);
      return known?.allowed && this.clock.now() - known.at < GRANT_MS ? [] : [asked];
    });
    await Promise.all(awaited);
  }

  /** Reviews `rights` in the background, replacing any earlier list. A few at a time, so users take turns. */
  sweep(rights: Right[], denialMs: number): void {
    this.backlog = rights.filter((right) => this.isDue(right, denialMs)).reverse();
    this.backlogAt = this.clock.now();
    while (this.sweepers < SWEEP_WORKERS && this.backlog.length > 0) void this.keepSweeping(denialMs);
  }

  private async keepSweeping(denialMs: number): Promise<void> {
    this.sweepers++;
    for (let right = this.backlog.pop(); right; right = this.backlog.pop()) {
      const underWay = ['urgent', 'background'].some((lane) => this.asking.has(`${lane} ${keyOf(right)}`));
      if (underWay || !this.isDue(right, denialMs)) continue;
      await this.ask(right, 'background');
      const abandoned = this.clock.now() - this.backlogAt > SWEEP_UNWATCHED_MS;
      if (abandoned || this.answers.get(keyOf(right))?.failure) this.backlog = [];
    }
    this.sweepers--;
  }

  private isDue(right: Right, denialMs: number): boolean {
    const known = this.answers.get(keyOf(right));
    if (!known) return true;
    return this.clock.now() - known.at >= (known.failure ? RETRY_MS : known.allowed ? RENEW_MS : denialMs);
  }

  private ask(right: Right, lane: Lane = 'urgent'): Promise<void> {
    const flight = `${lane} ${keyOf(right)}`;
    const asked = this.asking.get(flight) ?? this.record(right, lane, flight);
    this.asking.set(flight, asked);
    return asked;
  }

  private async record(right: Right, lane: Lane, flight: string): Promise<void> {
    const verdict = await this.review(right, lane).then(
      (allowed) => ({ allowed }),
      (error: unknown) => ({ allowed: false, failure: messageOf(error) }),
    );
    const key = keyOf(right);
    const answer: Answer = { right, at: this.clock.now(), ...verdict };
    const isNew = answer.allowed && !this.answers.get(key)?.allowed;
    this.answers.delete(key);
    this.answers.set(key, answer);
    if (answer.allowed || answer.failure) this.live.set(key, answer);
    else this.live.delete(key);
    this.asking.delete(flight);
    if (!isNew && !answer.failure && this.asking.size + this.backlog.length > 0) return;
    this.awaited?.announce();
    this.awaited = undefined;
  }
}
