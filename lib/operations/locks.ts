import { type Clock, pause } from '@/lib/model/common/clock';
import { Problem } from '@/lib/model/common/problem';

interface Holder {
  action: string;
  user: string;
  answered: boolean;
  released: AbortController;
}

export interface LockRequest {
  uid: string;
  action: string;
  user: string;
  /** Nobody waits for its answer, and its effect can show before it ends. Whoever acts on that comes next. */
  unattended: boolean;
}

export interface Lock {
  /** The caller has had its answer, so a different action that comes now comes after this one, not with it. */
  markAnswered(): void;
  release(): void;
}

// Time for the watch to show the earlier action, so that a repeat finds nothing left to do.
const TURN_WAIT_MS = 3_000;

/** One action at a time per queue, within this process. Between processes, the writes' own conditions decide. */
export class Locks {
  private readonly holders = new Map<string, Holder>();

  async acquire({ uid, action, user, unattended }: LockRequest, clock: Clock): Promise<Lock> {
    for (let holder = this.holders.get(uid); holder; holder = this.holders.get(uid)) {
      if (holder.answered || holder.action === action)
        await pause(clock, TURN_WAIT_MS, holder.released.signal);
      if (!holder.released.signal.aborted) {
        throw new Problem(
          'inProgress',
          `The ${holder.action} by ${holder.user} is still under way on this queue, so this ${action} was not started.`,
        );
      }
    }
    const holder = { action, user, answered: unattended, released: new AbortController() };
    this.holders.set(uid, holder);
    return {
      markAnswered: () => void (holder.answered = true),
      release: () => {
        if (this.holders.get(uid) === holder) this.holders.delete(uid);
        holder.released.abort();
      },
    };
  }
}
