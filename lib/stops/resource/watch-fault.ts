import type { ReflectorStatus } from '@/lib/kube/reflector';

export type WatchState = Pick<ReflectorStatus, 'status' | 'message'>;

/** Why what is held of one of Sluice's own kinds cannot be relied on. Undefined while its watch is live. */
export function faultOfWatch(kind: string, { status, message }: WatchState): string | undefined {
  return {
    live: undefined,
    absent: `${kind}s are not installed in this cluster. Run "sluice install".`,
    forbidden: `The account that Sluice runs as may not list and watch ${kind.toLowerCase()}s.sluice.dev.`,
    connecting: `Sluice has not yet read the ${kind}s.`,
    stale: `The watch on ${kind}s is interrupted, so they may be out of date. Sluice keeps trying.${message ? ` The cause: ${message}.` : ''}`,
  }[status];
}
