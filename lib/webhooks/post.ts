import type { Clock } from '@/lib/model/common/clock';
import { VERSION } from '@/lib/model/common/version';
import type { Message } from './messages';
import type { Webhook } from './settings';

export const TIMEOUT_MS = 15_000;

export interface PostFailure {
  /** It names neither the address nor what the receiver said, which may repeat the address. */
  cause: string;
  /** The same request would be refused again. */
  final: boolean;
  retryAfterMs?: number;
}

function refusalIn({ status, headers }: Response): PostFailure {
  return {
    cause: `it answered ${status}${status < 400 ? ', a redirect, which is not followed' : ''}`,
    final: status < 500 && status !== 408 && status !== 429,
    retryAfterMs: Number(headers.get('retry-after')) * 1000 || 0,
  };
}

/** One try. Resolves to nothing when the receiver has taken the message. Never rejects. */
export async function post(
  { url, authorization }: Webhook,
  { contentType, body }: Message,
  clock: Clock,
  signal: AbortSignal,
): Promise<PostFailure | undefined> {
  const over = new AbortController();
  const end = (): void => over.abort();
  const cancelTimeout = clock.after(TIMEOUT_MS, end);
  signal.addEventListener('abort', end, { signal: over.signal });
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: {
        'Content-Type': contentType,
        'User-Agent': `sluice/${VERSION}`,
        ...(authorization && { Authorization: authorization }),
      },
      body,
      // Addresses come only from the settings.
      redirect: 'manual',
      signal: over.signal,
    });
    return response.ok ? undefined : refusalIn(response);
  } catch (error) {
    const code = (error as { cause?: NodeJS.ErrnoException }).cause?.code;
    const unreachable = `it cannot be reached${code ? ` (${code})` : ''}`;
    return {
      cause: over.signal.aborted ? `it did not answer in ${TIMEOUT_MS / 1000} s` : unreachable,
      final: false,
    };
  } finally {
    cancelTimeout();
    // Also drops the body of the answer, unread.
    over.abort();
  }
}
