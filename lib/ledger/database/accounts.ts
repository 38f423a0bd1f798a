import { createHash } from 'node:crypto';
import type { Selectable } from 'kysely';
import { type Account, DAY } from '../entries';
import { excluded, inChunks } from './chunks';
import { type Database, flag, type Tables } from './schema';

const MAX_CACHED = 50_000;

export function readAccount(row: Selectable<Tables['accounts']>): Account {
  return {
    queue: row.queue,
    grantedBy: row.granted_by,
    namespace: row.namespace,
    user: row.user_name,
    flavor: row.flavor,
    labels: JSON.parse(row.labels) as Account['labels'],
    copy: row.is_copy === 1,
  };
}

function keyOf({ queue, grantedBy, namespace, user, flavor, labels, copy }: Account): string {
  return JSON.stringify([queue, grantedBy, namespace, user, flavor, labels, copy]);
}

/** One source's accounts and their ids, for its writer. Drop it after a rollback, which takes ids back. */
export class Accounts {
  private readonly ids = new Map<string, number>();
  private readonly byId = new Map<number, Account>();
  private day = 0;

  constructor(private readonly source: number) {}

  /** Forgets daily, so that `used_at` tells retention which accounts are still in use. */
  refresh(now: number): void {
    const day = Math.floor(now / DAY);
    if (day === this.day && this.byId.size < MAX_CACHED) return;
    this.day = day;
    this.ids.clear();
    this.byId.clear();
  }

  /** After `load`. */
  get(id: number): Account {
    return this.byId.get(id) as Account;
  }

  /** After `save`. */
  idOf(account: Account): number {
    return this.ids.get(keyOf(account)) as number;
  }

  async load(db: Database, ids: number[]): Promise<void> {
    const missing = [...new Set(ids)].filter((id) => !this.byId.has(id));
    const rows = await inChunks(missing, (some) =>
      db.selectFrom('accounts').selectAll().where('id', 'in', some).execute(),
    );
    for (const row of rows) this.byId.set(row.id, readAccount(row));
  }

  async save(db: Database, accounts: Account[]): Promise<void> {
    const missing = new Map(
      accounts.map((one) => [keyOf(one), one] as const).filter(([key]) => !this.ids.has(key)),
    );
    const values = [...missing].map(([key, account]) => ({
      source: this.source,
      digest: createHash('sha256').update(key).digest('base64url'),
      queue: account.queue,
      granted_by: account.grantedBy,
      namespace: account.namespace,
      user_name: account.user,
      flavor: account.flavor,
      labels: JSON.stringify(account.labels),
      is_copy: flag(account.copy),
      used_at: this.day * DAY,
    }));
    const rows = await inChunks(values, (some) =>
      db
        .insertInto('accounts')
        .values(some)
        .onConflict((conflict) => conflict.columns(['source', 'digest']).doUpdateSet(excluded('used_at')))
        .returningAll()
        .execute(),
    );
    for (const row of rows) {
      const account = readAccount(row);
      this.ids.set(keyOf(account), row.id);
      this.byId.set(row.id, account);
    }
  }
}
