import { expect, it } from 'vitest';
import { kueueCrds } from '@/sandbox/kueue/crds';
import { KueueApi } from '@/sandbox/kueue/objects';
import { installCrds, removeCrds } from '@/sandbox/support/crds';
import {
  churn,
  expectNoFlashOfZero,
  expectRecount,
  KUEUE,
  makeQueues,
  sandbox,
  screen,
  speak,
} from './scene';

export function crdCases() {
  it('gain a new version, which is then read', async () => {
    const next = new KueueApi('v1beta2');
    const [old, current] = [kueueCrds(KUEUE), kueueCrds(next)];
    const both = current.map((crd, index) => {
      const kept = old[index]!.spec.versions.map((version) => ({ ...version, storage: false }));
      return { ...crd, spec: { ...crd.spec, versions: [...crd.spec.versions, ...kept] } };
    });
    await installCrds(sandbox.kube, both);
    speak(next);
    await expect.poll(() => screen.source('kueue')?.release).toBe('v1beta2');
    await churn();
    await expectRecount();
    expectNoFlashOfZero();
  });

  it('are removed, and installed again', async () => {
    await removeCrds(sandbox.kube, 'kueue.x-k8s.io');
    await expect
      .poll(() => [screen.source('kueue')?.status, screen.all().at(-1)?.queues])
      .toEqual(['absent', []]);
    await installCrds(sandbox.kube, kueueCrds(KUEUE));
    await makeQueues();
    await churn();
    await expectRecount();
  });
}
