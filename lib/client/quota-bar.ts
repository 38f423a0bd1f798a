import type { Quota } from '@/lib/model/queues/queue';

/** A queue's own share ends here, so that bars line up and borrowing has room to show. */
const SHARE_ENDS_AT = 0.625;

/** Lengths and places, as parts of the bar's width. */
export interface BarLayout {
  used: number;
  reserved: number;
  beyond: number;
  /** Cut off at the bar's end. */
  waiting: number;
  /** Undefined with neither a share nor a limit. */
  share: number | undefined;
  /** Undefined when unlimited. It may lie past the end. */
  limit: number | undefined;
}

/** The amount that the bar's whole width stands for. */
export function scaleOf({ used, reserved, nominal, limit, waiting }: Quota): number {
  const booked = (used ?? 0) + (reserved ?? 0);
  return Math.max(booked, (nominal || limit || booked + (waiting ?? 0)) / SHARE_ENDS_AT) || 1;
}

/** Undefined while the use is unknown. Bars that are to be compared share one `scale`. */
export function layOutBar(quota: Quota, scale: number = scaleOf(quota)): BarLayout | undefined {
  const { used, reserved, nominal, limit, waiting } = quota;
  if (used === null) return undefined;
  const share = nominal ?? limit;
  const booked = used + (reserved ?? 0);
  const within = Math.min(booked, share ?? Infinity);
  return {
    used: Math.min(used, within) / scale,
    reserved: Math.max(0, within - used) / scale,
    beyond: (booked - within) / scale,
    waiting: Math.min(waiting ?? 0, scale - booked) / scale,
    share: share === null ? undefined : share / scale,
    limit: limit === null ? undefined : limit / scale,
  };
}
