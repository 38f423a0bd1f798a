import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import { plural } from '@/lib/model/common/words';

const MOST = { stream: LIMITS.streamsPerUser, action: LIMITS.actionsPerUser };

/** Counts what each user has open on this replica, so that one runaway script cannot crowd out the rest. */
export class UserLimits {
  private readonly open = new Map<string, number>();

  /** Throws past the limit. The returned function releases the slot. */
  take(user: string, kind: keyof typeof MOST): () => void {
    const key = `${kind} ${user}`;
    const count = this.open.get(key) ?? 0;
    if (count >= MOST[kind]) {
      throw new Problem(
        'tooMany',
        `One user may have ${plural(MOST[kind], kind)} open at once. Let some end first.`,
      );
    }
    this.open.set(key, count + 1);
    return () => {
      const left = (this.open.get(key) ?? 1) - 1;
      if (left > 0) this.open.set(key, left);
      else this.open.delete(key);
    };
  }
}
