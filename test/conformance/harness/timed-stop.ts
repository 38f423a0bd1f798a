import type { StopResult } from '@/lib/model/stops/vocabulary';
import { stopsIn } from '@/test/support/stops';
import type { CaseContext } from './context';

/** Soon enough to wait for. A case moves a stop's times up step by step, so that no step can be late. */
export function inAMoment(): string {
  return new Date(Date.now() + 2_000).toISOString();
}

export const FAR_OFF = '2099-01-01T00:00:00Z';

/** Applies a QueueStop on one queue, as kubectl would. The cluster must have had `sluice install`. */
export async function applyStop(t: CaseContext, short: string, id: string, spec: object) {
  const stops = stopsIn(t.kube);
  const name = t.name(short);
  await stops.apply(name, { queues: [id], ...spec });
  return {
    edit: (times: object) => stops.edit(name, times),
    async until(result: StopResult) {
      await t.expect.poll(() => stops.results(name)).toEqual({ [id]: result });
    },
    /** What `kubectl get` and `kubectl wait` go by. */
    async standing() {
      const ready = await stops.condition(name, 'Ready');
      return `${(await stops.status(name))?.phase}; Ready ${ready?.status} ${ready?.reason}`;
    },
  };
}
