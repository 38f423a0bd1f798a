import { z } from 'zod';
import type { ObjectMeta } from '@/lib/kube/types';
import { type TimedChange, timedChangeSchema } from '@/lib/model/quota/terms';
import type { Specs } from '../editor';
import type { Feed } from '../scheduler';
import { idFromKey } from './read';

/** The values of a queue or Cohort that are to be put back, as a JSON list. */
export const TIMED_QUOTA = 'sluice.dev/timed-quota';

/** An entry that cannot be read is left out. */
export function timedChangesOf({ annotations }: Pick<ObjectMeta, 'annotations'>): TimedChange[] {
  try {
    return z
      .array(z.unknown())
      .parse(JSON.parse(annotations?.[TIMED_QUOTA] ?? '[]'))
      .flatMap((entry) => timedChangeSchema.safeParse(entry).data ?? [])
      .filter(({ until }) => !Number.isNaN(Date.parse(until)));
  } catch {
    return [];
  }
}

interface Seen {
  uid: string;
  generation: number;
  timed: string | undefined;
}

export class SpecIndex implements Specs {
  readonly timed = new Map<string, TimedChange[]>();
  revision = 0;
  private readonly seen = new Map<string, Seen>();

  /** The same feed, with its objects noted here too. */
  following(feed: Feed, prefix: string, changed?: () => void): Feed {
    const note = (key: string, metadata?: ObjectMeta): unknown =>
      this.note(idFromKey(prefix, key), metadata) && changed?.();
    return {
      ...feed,
      upsert(object, key) {
        feed.upsert(object, key);
        note(key, object.metadata);
      },
      remove(key) {
        feed.remove(key);
        note(key);
      },
    };
  }

  /** Gives whether anything changed. Without `metadata`, the object is gone. */
  private note(id: string, metadata: ObjectMeta | undefined): boolean {
    const before = this.seen.get(id);
    const [uid, generation, timed] = [
      metadata?.uid,
      metadata?.generation ?? 0,
      metadata?.annotations?.[TIMED_QUOTA],
    ];
    if (before?.uid === uid && (before?.generation ?? 0) === generation && before?.timed === timed)
      return false;
    if (uid) this.seen.set(id, { uid, generation, timed });
    else this.seen.delete(id);
    const changes = metadata && timed ? timedChangesOf(metadata) : [];
    if (changes.length > 0) this.timed.set(id, changes);
    else this.timed.delete(id);
    this.revision++;
    return true;
  }

  shows(id: string, { uid, generation = 0, annotations }: ObjectMeta): boolean {
    const seen = this.seen.get(id);
    if (seen?.uid !== uid) return false;
    return (
      seen.generation > generation ||
      (seen.generation === generation && seen.timed === annotations?.[TIMED_QUOTA])
    );
  }
}
