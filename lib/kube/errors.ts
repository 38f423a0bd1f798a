/** Failures, grouped by what the caller can do about them. */
export type KubeErrorKind =
  | 'unauthorized'
  | 'forbidden'
  | 'notFound'
  | 'conflict'
  | 'expired'
  | 'rejected'
  | 'throttled'
  | 'failed'
  | 'timeout'
  | 'unreachable';

export class KubeError extends Error {
  override readonly name = 'KubeError';

  /** Matches by name, because in development Next's route handlers have their own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'KubeError';
  }

  constructor(
    readonly kind: KubeErrorKind,
    /** The cluster's own words, where it gave any. */
    message: string,
    readonly answer: { status?: number; reason?: string; retryAfterSeconds?: number } = {},
  ) {
    super(message);
  }
}

/** With no `kinds`, any KubeError matches. */
export function isKubeError(error: unknown, ...kinds: KubeErrorKind[]): error is KubeError {
  return error instanceof KubeError && (kinds.length === 0 || kinds.includes(error.kind));
}

/** Whether the code of a network error is that of a failure to connect. */
export function isNeverSent(code: string | undefined): boolean {
  return /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN)$|CERT/.test(code ?? '');
}

/** Whether a write that failed like this may have been applied all the same. */
export function mayHaveBeenApplied(error: unknown): error is KubeError {
  return isKubeError(error, 'timeout', 'unreachable', 'failed') && !isNeverSent(error.answer.reason);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Resolves to undefined where `request` fails in one of the given ways. */
export async function unless<T>(request: Promise<T>, ...kinds: KubeErrorKind[]): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (isKubeError(error, ...kinds)) return undefined;
    throw error;
  }
}

const KIND_BY_STATUS: Record<number, KubeErrorKind> = {
  401: 'unauthorized',
  403: 'forbidden',
  404: 'notFound',
  409: 'conflict',
  410: 'expired',
  429: 'throttled',
  504: 'timeout',
};

// A strict-validation refusal can quote the whole object.
const MAX_MESSAGE_LENGTH = 2000;

export interface StatusBody {
  code?: number;
  message?: string;
  reason?: string;
  details?: { retryAfterSeconds?: number };
}

export function errorFromStatus(status: number, body: StatusBody, retryAfterSeconds?: number): KubeError {
  const kind = KIND_BY_STATUS[status] ?? (status >= 400 && status < 500 ? 'rejected' : 'failed');
  const words = typeof body.message === 'string' ? body.message.trim() : '';
  return new KubeError(kind, words.slice(0, MAX_MESSAGE_LENGTH) || `the API server answered ${status}`, {
    status,
    reason: body.reason,
    retryAfterSeconds: retryAfterSeconds ?? body.details?.retryAfterSeconds,
  });
}

/** Proxies and unknown API groups answer in plain text instead of a Status. */
export function errorFromResponse(status: number, text: string, retryAfterSeconds?: number): KubeError {
  try {
    return errorFromStatus(status, { ...(JSON.parse(text) as StatusBody) }, retryAfterSeconds);
  } catch {
    return errorFromStatus(status, { message: text }, retryAfterSeconds);
  }
}

const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'the connection was cut',
  EPIPE: 'the connection was cut',
  ENOTFOUND: 'its name does not resolve',
  EAI_AGAIN: 'its name does not resolve',
  EHOSTUNREACH: 'no route to it',
  ENETUNREACH: 'no route to it',
  ETIMEDOUT: 'the connection timed out',
};

export function errorFromNetwork(server: string, error: unknown): KubeError {
  if (isKubeError(error)) return error;
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  const cause = NETWORK_CAUSES[code ?? ''] ?? messageOf(error);
  return new KubeError('unreachable', `cannot reach the API server at ${server}: ${cause}`, { reason: code });
}
