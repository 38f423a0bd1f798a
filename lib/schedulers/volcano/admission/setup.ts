// What the model takes, as plain data that can be sent to another thread.

import type { Amounts } from '@/lib/model/common/quantity';
import type { Stop } from '@/lib/model/vocabulary';

export interface QueueSetup {
  id: string;
  name: string;
  /** The id of the queue above it in the pool. */
  parent: string | undefined;
  /** Only the resources that it limits. */
  limits: Amounts;
  stop: Stop;
}

export interface VolcanoSetup {
  queues: QueueSetup[];
}

export interface VolcanoNeeds {
  /** The least with which its gang can start. Its other pods take what room there is then. */
  least: Amounts;
}
