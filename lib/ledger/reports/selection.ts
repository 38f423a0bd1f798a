// Which sources and accounts a report covers. Every report starts here, so none can show a tenant another's work.

import { meets } from '@/lib/kube/label-selector';
import type { Gap } from '@/lib/model/ledger/ledger';
import { NONE } from '@/lib/model/ledger/usage';
import { byScarcity } from '@/lib/model/queues/quota';
import { inScope } from '@/lib/model/records';
import { readAccount } from '../database/accounts';
import type { Database } from '../database/schema';
import { LEASE_SECONDS } from '../database/writer';
import { type Account, fromSeconds } from '../entries';
import type { AccountFilter, Scope, ScopedSource } from '../requests';

export interface SelectedSource extends ScopedSource {
  id: number;
  generatedUntil: number | undefined;
  /** When it was being recorded, oldest first. */
  watches: { since: number; until: number }[];
  /** Until when work that has not ended is known to have gone on. */
  asOf: number;
  /** All that the viewer may see. */
  visible: Map<number, Account>;
  /** Those of them that match the filter. */
  accounts: Map<number, Account>;
}

export interface Selection {
  db: Database;
  sources: SelectedSource[];
  /** Some source has never been recorded. */
  incomplete: boolean;
  /** The start of what retention keeps. */
  keptSince: number;
  now: number;
}

export function matches(
  account: Account,
  { queue, namespace, flavor, user, labels }: AccountFilter,
): boolean {
  const among = (wanted: string[] | undefined, value: string): boolean =>
    wanted?.includes(value || NONE) ?? true;
  return (
    (among(queue, account.queue) || among(queue, account.grantedBy)) &&
    among(namespace, account.namespace) &&
    among(flavor, account.flavor) &&
    among(user, account.user) &&
    (labels ?? []).every((requirement) => meets(account.labels, requirement))
  );
}

export async function select(
  db: Database,
  { sources, filter, now }: Scope,
  keptSince: number,
): Promise<Selection> {
  const rows = await db.selectFrom('sources').selectAll().execute();
  // Two contexts can name one cluster.
  const known = rows.flatMap((row) => {
    const source = sources.find(
      ({ cluster, scheduler }) => cluster === row.cluster && scheduler === row.scheduler,
    );
    return source ? [{ row, source }] : [];
  });
  const selected: SelectedSource[] = [];
  for (const { row, source } of known) {
    const managers = known.filter((other) => other.row !== row && other.row.manager === 1);
    const isRepeat = ({ copy, namespace }: Account): boolean =>
      copy && managers.some((manager) => inScope(manager.source.scope, namespace));
    const visible = (await db.selectFrom('accounts').selectAll().where('source', '=', row.id).execute())
      .map((one): [number, Account] => [one.id, readAccount(one)])
      .filter(([, account]) => inScope(source.scope, account.namespace))
      .map(([id, account]): [number, Account] => [
        id,
        source.seesGrantors ? account : { ...account, grantedBy: account.queue },
      ]);
    const watches = await db
      .selectFrom('watches')
      .select(['since', 'until'])
      .where('source', '=', row.id)
      .orderBy('since')
      .execute();
    const last = watches.reduce<(typeof watches)[number] | undefined>(
      (a, b) => (a && a.until > b.until ? a : b),
      undefined,
    );
    // The writer notes its progress every few seconds.
    if (last && row.writer_until > now && last.until > now - LEASE_SECONDS)
      last.until = Math.max(last.until, now + 1);
    selected.push({
      ...source,
      id: row.id,
      generatedUntil: row.generated_until ?? undefined,
      watches,
      asOf: Math.min(last?.until ?? now, now),
      visible: new Map(visible),
      accounts: new Map(visible.filter(([, account]) => !isRepeat(account) && matches(account, filter))),
    });
  }
  const incomplete = sources.some(
    (source) =>
      !known.some(({ row }) => row.cluster === source.cluster && row.scheduler === source.scheduler),
  );
  return { db, sources: selected, incomplete, keptSince, now };
}

/** The times within the period, up to now, at which any of the sources was not being recorded. */
export function gapsIn({ sources, incomplete, keptSince, now }: Selection, from: number, to: number): Gap[] {
  const holes: [number, number][] = [[-Infinity, incomplete ? Infinity : keptSince]];
  for (const { watches } of sources) {
    let covered = -Infinity;
    for (const { since, until } of watches) {
      holes.push([covered, since]);
      covered = Math.max(covered, until);
    }
    holes.push([covered, Infinity]);
  }
  const merged: [number, number][] = [];
  const clipped = holes.map(([since, until]) => [Math.max(since, from), Math.min(until, to, now)] as const);
  for (const [since, until] of clipped.filter(([a, b]) => a < b).sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && since <= last[1]) last[1] = Math.max(last[1], until);
    else merged.push([since, until]);
  }
  return merged.map(([since, until]) => ({ from: fromSeconds(since), to: fromSeconds(until) }));
}

export async function resourcesOf({ db, sources }: Selection): Promise<string[]> {
  const rows = await db.selectFrom('resources').selectAll().execute();
  const names = rows.filter((row) => sources.some(({ id }) => id === row.source)).map(({ name }) => name);
  const isGpu = (name: string): number => Number(name.endsWith('/gpu'));
  return [...new Set(names)].sort((a, b) => isGpu(b) - isGpu(a) || byScarcity(a, b));
}
