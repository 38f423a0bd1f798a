import type { DeadEnd } from '@/lib/model/why';
import { grantorOf } from './line';
import type { KueueWork } from './types';
import { lastingMisfit, type WorkWorld } from './why-quota';

export function deadEndOf(world: WorkWorld, work: KueueWork): DeadEnd | undefined {
  const queue = work.state === 'pending' ? grantorOf(world, work) : undefined;
  const neverFits = queue && !world.cohorts.isCyclic(queue) && lastingMisfit(world, queue, work);
  return neverFits ? { code: 'neverFits' } : undefined;
}
