import { Problem, type ProblemCode } from '@/lib/model/common/problem';
import { isKubeError, type KubeErrorKind } from './errors';

const CODES: Record<KubeErrorKind, ProblemCode> = {
  unauthorized: 'unauthenticated',
  forbidden: 'forbidden',
  notFound: 'notFound',
  conflict: 'changed',
  expired: 'clusterFailed',
  rejected: 'clusterRefused',
  throttled: 'tooMany',
  failed: 'clusterFailed',
  timeout: 'clusterTimeout',
  unreachable: 'clusterUnreachable',
};

/** Converts any error for an API response. Cluster messages are passed on; internal errors are not revealed. */
export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (isKubeError(error)) return new Problem(CODES[error.kind], error.message);
  return new Problem('internal', "Sluice failed unexpectedly. The server's log has the cause.");
}
