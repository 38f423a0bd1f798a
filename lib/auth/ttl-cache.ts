import type { Clock } from '@/lib/model/common/clock';

/** A map whose entries expire a fixed time after they were last set. */
export class TtlCache<Value> {
  /** Oldest first. */
  private readonly entries = new Map<string, { value: Value; until: number }>();

  constructor(
    private readonly clock: Clock,
    private readonly lifeMs: number,
  ) {}

  /** As of the last `get`. */
  get size(): number {
    return this.entries.size;
  }

  get(key: string): Value | undefined {
    const now = this.clock.now();
    for (const [oldest, { until }] of this.entries) {
      if (until > now) break;
      this.entries.delete(oldest);
    }
    return this.entries.get(key)?.value;
  }

  set(key: string, value: Value): Value {
    this.entries.delete(key);
    this.entries.set(key, { value, until: this.clock.now() + this.lifeMs });
    return value;
  }

  /** Concurrent callers share one attempt. A failed attempt is not cached. */
  share<T>(this: TtlCache<Promise<T>>, key: string, attempt: () => Promise<T>): Promise<T> {
    const known = this.get(key);
    if (known) return known;
    const result = this.set(key, attempt());
    result.catch(() => this.entries.get(key)?.value === result && this.entries.delete(key));
    return result;
  }
}
