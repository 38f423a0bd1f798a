import { CommanderError } from 'commander';
import type { ProblemDocument } from '@/lib/model/common/problem';
import { SetupError } from '@/lib/model/common/setup-error';
import { note } from './output/terminal';

/** docs/use/cli.md lists them. Scripts rely on the numbers. */
export const EXIT = {
  failed: 1,
  usage: 2,
  notFound: 3,
  forbidden: 4,
  refused: 5,
  unreachable: 6,
  timedOut: 7,
  unknown: 8,
  wouldWait: 9,
  cannotTell: 10,
  harmful: 11,
  jobFailed: 12,
  interrupted: 130,
} as const;

export type ExitKind = keyof typeof EXIT;

/** Ends the command with a message and an exit code, and no stack trace. */
export class Failure extends Error {
  override readonly name = 'Failure';

  constructor(
    readonly kind: ExitKind,
    message: string,
    /** Further lines: what was done, or what to do next. */
    readonly details: string[] = [],
    /** The name of the action: with `unknown`, whose record will tell, and for a change of quota to undo. */
    readonly record?: string,
  ) {
    super(message);
  }
}

const KIND_BY_STATUS: Record<number, ExitKind> = {
  400: 'usage',
  401: 'forbidden',
  403: 'forbidden',
  404: 'notFound',
  409: 'refused',
  413: 'usage',
  422: 'refused',
  429: 'unreachable',
  502: 'unreachable',
  503: 'unreachable',
  504: 'unreachable',
};

export const USE_A_SERVER = 'Use --server with the address of a Sluice that may write them.';

/** The API names its own fields, which are flags here. */
function inFlags(detail: string): string {
  return detail
    .replace(/ifBusy "(\w+)"/g, '--if-busy "$1"')
    .replace('Add ?cluster=', 'Add --cluster')
    .replace(/^(from|to|by|resource|limit): /, '--$1: ');
}

export function failureOf(
  { status, code, detail, steps, record }: ProblemDocument,
  hints: string[] = [],
): Failure {
  const done = steps.map((step) => `Already done: ${step}`);
  if (code === 'outcomeUnknown') {
    const where = record ? [`"sluice get" shows the queue's state, and Activity the action ${record}.`] : [];
    return new Failure('unknown', detail, [...done, ...where, ...hints], record);
  }
  return new Failure(KIND_BY_STATUS[status] ?? 'failed', inFlags(detail), [...done, ...hints], record);
}

/** Prints what went wrong, and gives the exit code. */
export function report(error: unknown): number {
  // Commander has printed its own.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.usage;
  if (error instanceof Failure) {
    note(`error: ${error.message}`, ...error.details);
    return EXIT[error.kind];
  }
  if (error instanceof SetupError) note(error.message, error.nextStep);
  else if (error instanceof Error && error.name === 'KubeError') note(`error: ${error.message}`);
  else console.error(error);
  return EXIT.failed;
}
