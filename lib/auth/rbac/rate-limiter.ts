import { TokenBucket } from 'limiter';
import PQueue from 'p-queue';

const CONCURRENT = 8;
// Lets a few people sign in at once without waiting.
const BURST_SECONDS = 2;
const PRIORITY = { urgent: 1, background: 0 };

export type Lane = keyof typeof PRIORITY;

/** One rate limit for many callers, urgent tasks first. It uses real timers, not the injected clock. */
export class RateLimiter {
  private readonly tasks = new PQueue({ concurrency: CONCURRENT });
  /** The bucket serves in order of arrival, so only one task at a time waits at it. */
  private readonly turns = new PQueue({ concurrency: 1 });
  private readonly bucket: TokenBucket;

  constructor(perSecond: number) {
    const bucketSize = BURST_SECONDS * perSecond;
    this.bucket = new TokenBucket({ bucketSize, tokensPerInterval: perSecond, interval: 'second' });
    this.bucket.content = bucketSize;
  }

  waiting(lane: Lane): number {
    return this.tasks.sizeBy({ priority: PRIORITY[lane] });
  }

  run<T>(lane: Lane, task: () => Promise<T>): Promise<T> {
    const options = { priority: PRIORITY[lane] };
    return this.tasks.add(async () => {
      await this.turns.add(() => this.bucket.removeTokens(1), options);
      return task();
    }, options);
  }
}
