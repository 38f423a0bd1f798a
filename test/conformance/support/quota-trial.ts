import type { QuotaAnswer } from '@/lib/model/quota/change';
import { CHANGES, effectsOf } from '../../support/quota';
import type { CaseContext } from '../harness';

/** Makes changes through Sluice, and holds each preview against what the scheduler then does. */
export function quotaTrial(t: CaseContext, running: () => Promise<string[]>) {
  /** Once Sluice has seen what the cluster shows. */
  async function settled() {
    await t.afterMarker();
    const names = await running();
    await t.expect
      .poll(async () => {
        const { workloads } = await t.api.workloads({ namespace: t.namespace, state: 'admitted' });
        const placed = workloads.filter(({ detail }) => detail !== 'Inqueue');
        return placed
          .map((one) => (one.owner ?? one).name)
          .filter((name) => !name.startsWith('marker'))
          .sort();
      })
      .toEqual(names);
    return names;
  }

  return async function change(label: string, request: object, url = CHANGES) {
    const before = await settled();
    const { status, body: preview } = await t.api.post<QuotaAnswer>(url, { ...request, dryRun: true });
    t.expect(status, preview.detail).toBe(200);
    const effects = effectsOf(preview);
    const { body } = await t.api.post<QuotaAnswer>(url, { ...request, plan: preview.plan, waitSeconds: 60 });
    t.expect(body.outcome, body.detail).toBe('done');
    const foretold = { started: effects.starts ?? [], stopped: effects.preempted ?? [] };
    const happened = async () => {
      const after = await running();
      return {
        started: after.filter((name) => !before.includes(name)),
        stopped: before.filter((name) => !after.includes(name)),
      };
    };
    await t.expect.poll(happened).toEqual(foretold);
    await t.afterMarker();
    t.checkpoint(label, await happened());
    t.expect(await happened()).toEqual(foretold);
    return { ...body, effects, preview };
  };
}
