import type { Impact } from '../actions/action';

/** Each stable code, with its HTTP status and title. */
export const PROBLEMS = {
  badRequest: [400, 'The request is not valid'],
  ambiguousCluster: [400, 'Name a cluster'],
  unauthenticated: [401, 'Sign in first'],
  forbidden: [403, 'Not allowed'],
  readOnly: [403, 'Sluice is read-only'],
  foreignOrigin: [403, 'The request comes from another site'],
  notFound: [404, 'Not found'],
  methodNotAllowed: [405, 'Method not allowed'],
  busy: [409, 'The queue has work'],
  workUnknown: [409, 'Cannot tell whether the queue has work'],
  replaced: [409, 'The queue was replaced'],
  changed: [409, 'The queue changed meanwhile'],
  harmGrew: [409, 'The harm has grown since the preview'],
  consentNeeded: [409, 'The change needs consent'],
  inProgress: [409, 'Another action is under way'],
  stopActive: [409, 'A stop is active on the queue'],
  tooLarge: [413, 'The request is too large'],
  unavailable: [422, 'This queue cannot do that'],
  stopsUnavailable: [422, 'Stops are not available'],
  clusterRefused: [422, 'The cluster refused'],
  tooMany: [429, 'Too many requests'],
  internal: [500, 'Sluice failed'],
  clusterUnreachable: [502, 'The cluster did not answer'],
  clusterFailed: [502, 'The cluster failed'],
  providerFailed: [502, 'The identity provider failed'],
  ledgerOff: [501, 'There is no ledger'],
  ledgerUnavailable: [503, 'The ledger cannot be read'],
  sessionRenewing: [503, 'The session is being renewed'],
  notReady: [503, 'Sluice is not ready'],
  clusterTimeout: [504, 'The cluster did not answer in time'],
  outcomeUnknown: [504, 'The outcome is not known'],
  withdrawn: [504, 'No controller took the request'],
  noEffect: [504, 'The controller did not act'],
} as const satisfies Record<string, readonly [number, string]>;

export type ProblemCode = keyof typeof PROBLEMS;

/** An RFC 9457 problem document. */
export interface ProblemDocument {
  type: string;
  title: string;
  status: number;
  code: string;
  detail: string;
  /** What an action had already done. */
  steps: string[];
  /** With `busy`, the work in the way. With `harmGrew`, the impact as it is now. */
  impact?: Impact;
  /** With `stopActive`, the name of the stop in the way. */
  stop?: string;
  /** The name of the action: with `outcomeUnknown`, whose record settles it, and for a change of quota to undo. */
  record?: string;
}

export class Problem extends Error {
  override readonly name = 'Problem';

  /** Matches by name, because in development Next's route handlers have their own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === 'Problem';
  }

  constructor(
    readonly code: ProblemCode,
    detail: string,
    readonly extra: Partial<Pick<ProblemDocument, 'steps' | 'impact' | 'stop' | 'record'>> = {},
  ) {
    super(detail);
  }

  toDocument(): ProblemDocument {
    const [status, title] = PROBLEMS[this.code];
    return {
      type: `urn:sluice:problem:${this.code}`,
      title,
      status,
      code: this.code,
      detail: this.message,
      steps: [],
      ...this.extra,
    };
  }
}
