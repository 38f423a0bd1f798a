import { byRank, type Line } from '@/lib/model/line';
import type { KueueQueue, KueueWork, KueueWorld } from './types';

export function grantorOf({ records }: KueueWorld, work: KueueWork): KueueQueue | undefined {
  return records.queue(work.heldIn ?? records.queue(work.queue)?.parent ?? '');
}

/** A ClusterQueue's line is those of its LocalQueues, merged. Kueue forgets the work of a stopped one. */
export function linesOf({ records }: KueueWorld, queue: KueueQueue): Line<KueueWork>[] {
  return records
    .children(queue.id)
    .filter(({ own }) => own.stop === 'none')
    .map(({ id }) => records.lineOf(id))
    .filter(({ members }) => members.length > 0);
}

export function backsOffUntil({ now }: KueueWorld, { situation }: KueueWork): string | undefined {
  return situation?.requeueAt && Date.parse(situation.requeueAt) > now() ? situation.requeueAt : undefined;
}

/** The work that Kueue tries first. */
export function headOf(world: KueueWorld, lines: Line<KueueWork>[]): KueueWork | undefined {
  return lines
    .flatMap(({ members }) => members.find((work) => !backsOffUntil(world, work)) ?? [])
    .sort(byRank)[0];
}
