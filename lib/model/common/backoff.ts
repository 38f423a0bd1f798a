export interface Backoff {
  firstMs: number;
  maxMs: number;
  /** Shortens each wait by up to half, so that clients that failed together do not retry together. */
  jitter?: boolean;
}

/** How long to wait after `retries` earlier retries. It only computes, so the caller waits by its own clock. */
export function backoffMs({ firstMs, maxMs, jitter }: Backoff, retries: number): number {
  return Math.min(firstMs * 2 ** retries, maxMs) * (jitter ? 0.5 + Math.random() / 2 : 1);
}
