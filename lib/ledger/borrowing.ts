// Neither scheduler says which workload is the one that borrows. Sluice's rule: at each moment a queue's own quota goes
// to its work in the order of admission, and the rest of what that work holds is borrowed.

import { bisectLeft } from 'd3-array';
import { tidy } from '@/lib/model/common/quantity';

export interface Holder {
  amount: number;
  /** Its place in the order of admission. */
  runSince: number;
  since: number;
  until: number;
}

/** A queue's own quota from `since` on. It is Infinity while the queue cannot borrow. */
export interface QuotaStep {
  since: number;
  nominal: number;
}

interface Share<H> {
  holder: H;
  borrowed: number;
  since: number;
}

/** Calls `report` for each stretch in which a holder borrows the same amount. `quota` is in the order of time. */
export function findBorrowing<H extends Holder>(
  holders: H[],
  quota: QuotaStep[],
  report: (holder: H, amount: number, since: number, until: number) => void,
): void {
  const shares = holders
    .filter(({ since, until }) => until > since)
    .sort((a, b) => a.runSince - b.runSince)
    .map((holder): Share<H> => ({ holder, borrowed: 0, since: holder.since }));
  // At the same time: ends, then changes of quota, then starts.
  const events = [
    ...shares.map((share, place) => ({ at: share.holder.until, turn: 0, place })),
    ...quota.map(({ since }, place) => ({ at: since, turn: 1, place })),
    ...shares.map((share, place) => ({ at: share.holder.since, turn: 2, place })),
  ].sort((a, b) => a.at - b.at || a.turn - b.turn || a.place - b.place);

  /** The places of the present holders, in order. The first `owners` of them borrow nothing. */
  const active: number[] = [];
  let [owners, owned, nominal] = [0, 0, quota[0]?.nominal ?? Infinity];
  const shareAt = (index: number): Share<H> => shares[active[index] as number] as Share<H>;
  const set = (share: Share<H>, borrowed: number, at: number): void => {
    if (share.borrowed === borrowed) return;
    if (share.borrowed > 0 && at > share.since) report(share.holder, share.borrowed, share.since, at);
    share.borrowed = borrowed;
    share.since = at;
  };

  for (const { at, turn, place } of events) {
    // The first holder that borrows may own a part. It is worked out again below.
    if (owners < active.length) set(shareAt(owners), shareAt(owners).holder.amount, at);
    if (turn === 1) nominal = quota[place]?.nominal ?? Infinity;
    else {
      const share = shares[place] as Share<H>;
      const index = bisectLeft(active, place);
      const sign = turn === 0 ? -1 : 1;
      if (index < owners) [owners, owned] = [owners + sign, tidy(owned + sign * share.holder.amount)];
      set(share, turn === 0 || index < owners ? 0 : share.holder.amount, at);
      if (turn === 0) active.splice(index, 1);
      else active.splice(index, 0, place);
    }
    while (owned > nominal && owners > 0) {
      const share = shareAt(--owners);
      owned = tidy(owned - share.holder.amount);
      set(share, share.holder.amount, at);
    }
    for (; owners < active.length; owners++) {
      const share = shareAt(owners);
      set(share, Math.max(0, tidy(owned + share.holder.amount - nominal)), at);
      if (share.borrowed > 0) break;
      owned = tidy(owned + share.holder.amount);
    }
  }
}
