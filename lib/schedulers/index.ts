import { kueue } from './kueue';
import type { Scheduler } from './scheduler';
import { volcano } from './volcano';

export const SCHEDULERS: readonly Scheduler[] = [kueue, volcano];
