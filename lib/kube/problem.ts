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

/** What a caller is told of any failure. The cluster keeps its own words; a fault of ours gives nothing away. */
export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (isKubeError(error)) return new Problem(CODES[error.kind], error.message);
  return new Problem('internal', "Sluice failed unexpectedly. The server's log has the cause.");
}
