import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, type ExpectStatic, it } from 'vitest';
import { type ControlPlane, startControlPlane } from '@/sandbox/control-plane';
import { kueueCrds } from '@/sandbox/kueue/crds';
import { KueueApi } from '@/sandbox/kueue/objects';
import { type Crd, installCrds, removeCrds } from '@/sandbox/support/crds';
import { volcanoCrds } from '@/sandbox/volcano/crds';
import { startSluice } from '@/test/support/sluice';
import type { Sample } from './harness/recording';
import { canBeRecorded, RELEASES, sampleFor, type SchedulerName } from './harness/releases';
import { disagreements } from './schemas/agreement';
import { openCrds, readSample, replay } from './schemas/replay';
import { checkKueueWrites, checkVolcanoWrites } from './schemas/writes';

const FOLDER = process.env.SLUICE_TEST_CRDS;

const SCHEDULERS = {
  kueue: { domain: 'kueue.x-k8s.io', checkWrites: checkKueueWrites },
  volcano: { domain: 'volcano.sh', checkWrites: checkVolcanoWrites },
};

/** Our CRDs that each upstream release must agree with. */
const OURS: Record<string, Crd[]> = {
  'kueue-v0.14.8': kueueCrds(new KueueApi('v1beta1')),
  'kueue-v0.19.2': kueueCrds(new KueueApi('v1beta2')),
  'volcano-v1.3.0': volcanoCrds('v1.3.0'),
  'volcano-v1.9.0': volcanoCrds('v1.7.0'),
  'volcano-v1.15.1': volcanoCrds('v1.16.0-alpha.1'),
};

/** The folder holds one Kubernetes List for each release, named `SCHEDULER-TAG.json`. */
function upstreamReleases(folder: string, scheduler: SchedulerName) {
  const files = readdirSync(folder).filter(
    (file) => file.startsWith(`${scheduler}-`) && file.endsWith('.json'),
  );
  if (files.length === 0)
    throw new Error(`SLUICE_TEST_CRDS names ${folder}, which has no ${scheduler}-TAG.json`);
  return files.map((file) => ({
    tag: file.slice(scheduler.length + 1, -'.json'.length),
    crds: (JSON.parse(readFileSync(join(folder, file), 'utf8')) as { items: Crd[] }).items,
  }));
}

let plane: ControlPlane;
let sluice: Awaited<ReturnType<typeof startSluice>>;

beforeAll(async () => {
  plane = await startControlPlane();
  return plane.stop;
});

beforeAll(async () => {
  sluice = await startSluice({ kubeconfig: plane.kubeconfig });
  return sluice.stop;
});

// The schedulers go side by side, each through its releases in turn.
describe.concurrent.each(['kueue', 'volcano'] as const)('%s', (scheduler) => {
  const { domain, checkWrites } = SCHEDULERS[scheduler];
  const inTurn = { concurrent: false };

  async function checkReads(crds: Crd[], sample: Sample, expect: ExpectStatic) {
    await removeCrds(plane.kube, domain);
    const ids = Object.keys(sample.counts);
    const shown = async () =>
      Object.fromEntries(
        await Promise.all(ids.map(async (id) => [id, (await sluice.api.queue(id))?.counts])),
      );
    // Otherwise the previous release's objects could pass for this one's.
    await expect.poll(shown).toEqual({});
    await installCrds(plane.kube, crds);
    await replay(plane.kube, sample);
    expect(ids).not.toEqual([]);
    await expect.poll(shown).toEqual(sample.counts);
  }

  for (const release of RELEASES[scheduler].filter(canBeRecorded)) {
    it(`counts the real objects of ${release}`, inTurn, async ({ expect }) => {
      const sample = readSample(scheduler, release);
      await checkReads(openCrds(sample), sample, expect);
    });
  }

  if (!FOLDER)
    return it.skip("upstream's schemas: set SLUICE_TEST_CRDS to a folder of them (docs/develop/testing.md)");
  for (const { tag, crds } of upstreamReleases(FOLDER, scheduler)) {
    it(`reads and writes under the schemas of ${tag}`, inTurn, async ({ expect }) => {
      await checkReads(crds, readSample(scheduler, sampleFor(scheduler, tag)), expect);
      await checkWrites({ kube: plane.kube, api: sluice.api, expect, crds });
    });
    const ours = OURS[`${scheduler}-${tag}`];
    if (!ours) continue;
    it(`has sandbox CRDs that agree with those of ${tag}`, inTurn, ({ expect }) => {
      expect(disagreements(ours, crds)).toEqual([]);
    });
  }
});
