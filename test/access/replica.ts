import { onTestFinished } from 'vitest';
import { systemClock } from '@/lib/model/common/clock';
import { serveInProcess } from '../support/in-process';
import { ManualClock } from '../support/manual-clock';

/**
 * A further server for one test. Its time stands still until the test moves `clock`. Only streams wait for that
 * clock: a jump must not time out the requests to the API server that are under way.
 */
export async function startReplica(kubeconfig: string, args: string[], clock = new ManualClock()) {
  const server = await serveInProcess(kubeconfig, {
    args,
    clock: { now: () => clock.now(), after: systemClock.after },
  });
  server.runtime.clock = clock;
  onTestFinished(() => server.stop());
  return { ...server, clock };
}
