import { type Clock, pause } from '@/lib/model/common/clock';
import { isKubeError } from './errors';
import { DEFAULT_SILENCE_MS, type KubeRequest } from './transport';

// As many as client-go makes.
const MAX_RETRIES = 10;

/**
 * Sends again after a 429 that says when. The API server has not begun on such a request, so that is safe for a
 * write too. All the waits together stay within the request's idle timeout, on which callers' deadlines rest.
 */
export async function retryThrottled<T>(
  clock: Clock,
  { silenceMs = DEFAULT_SILENCE_MS, signal, query }: KubeRequest,
  send: () => Promise<T>,
): Promise<T> {
  const deadline = clock.now() + silenceMs;
  // A watch's own loop does the waiting, and meanwhile reports its data as stale.
  for (let retriesLeft = query?.watch ? 0 : MAX_RETRIES; ; retriesLeft--) {
    try {
      return await send();
    } catch (error) {
      const seconds = isKubeError(error, 'throttled') ? error.answer.retryAfterSeconds : undefined;
      if (seconds === undefined || retriesLeft === 0 || clock.now() + seconds * 1000 > deadline) throw error;
      await pause(clock, seconds * 1000, signal);
      if (signal?.aborted) throw error;
    }
  }
}
