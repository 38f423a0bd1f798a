import { vi } from 'vitest';
import { FULL_ACCESS } from '@/lib/auth/local';
import { Cluster } from '@/lib/cluster/cluster';
import type { KubeClient } from '@/lib/kube/client';
import { type Clock, systemClock } from '@/lib/model/common/clock';

/** A cluster that watches nothing, for tests that put records into its stores themselves. */
export function idleCluster(clock: Clock = systemClock) {
  const logger = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const client = { clock } as KubeClient;
  const cluster = new Cluster({ name: 'idle', client, logger, commandNamespace: 'default' });
  return { cluster, logger, context: { cluster, access: FULL_ACCESS, readOnly: true } };
}
