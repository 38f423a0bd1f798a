import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, it } from 'vitest';
import { parse } from 'yaml';
import { startControlPlane } from '@/sandbox/control-plane';
import { type Crd, installCrds } from '@/sandbox/support/crds';
import { runSluice, type Sluice, startSluice } from '@/test/support/sluice';
import { type Sample, SAMPLE_ENDING } from '../harness/recording';
import { RECORDINGS, type Release, type SchedulerName } from '../harness/releases';
import { REAL_RUN_VARIABLE } from '../harness/targets';
import { openCrds, replay } from '../schemas/replay';
import { asCell, ask, type Place, type Row, shownJob, type Step } from './table';

/** What a case's own names start with, once their suffix is gone. */
export const PREFIX = 'sluice-test';

/** The API server takes a CRD under k8s.io, such as Spark's, only if it says whether it was approved. */
function declared(crd: Crd): Crd {
  const metadata = { ...crd.metadata, annotations: { 'api-approved.kubernetes.io': 'unapproved' } };
  return { ...crd, metadata };
}

/**
 * No stand-in plays most kinds. So the objects that the real programs wrote for each row are put into an API server
 * without controllers, where Sluice must give the previews that were held to those programs.
 */
export function replayRows(
  scheduler: SchedulerName,
  release: Release,
  rows: Row[],
  placeIn: (namespace: string) => Place,
  /** Instead of CRDs that take anything. */
  crds: Crd[] = [],
) {
  if (process.env[REAL_RUN_VARIABLE]) return;
  const namespaceOf = ({ id }: Row) => `row-${id}`;
  const sampleOf = (row: Row) => {
    const text = readFileSync(join(RECORDINGS, scheduler, release, 'kinds', row.id + SAMPLE_ENDING), 'utf8');
    const sample = parse(text.replaceAll(PREFIX, namespaceOf(row))) as Sample;
    // Markers are numbered anew in each run, so two rows can have the same.
    return {
      ...sample,
      objects: sample.objects.filter(({ metadata }) => !metadata.name.startsWith('marker')),
    };
  };

  describe(`${scheduler}, the real objects of ${release}`, () => {
    let sluice: Sluice;
    beforeAll(async () => {
      const plane = await startControlPlane({});
      const samples = rows.map(sampleOf);
      const all = [...openCrds({ objects: samples.flatMap(({ objects }) => objects) }), ...crds];
      await installCrds(plane.kube, [
        ...new Map(all.map((crd) => [crd.metadata.name, declared(crd)])).values(),
      ]);
      await runSluice(['install', '--kubeconfig', plane.kubeconfig]);
      await Promise.all(samples.map((sample) => replay(plane.kube, sample)));
      sluice = await startSluice({ kubeconfig: plane.kubeconfig });
      return async () => {
        await sluice.stop();
        await plane.stop();
      };
    });

    for (const row of rows) {
      it(`kinds/${row.id}: gives the previews of its row`, async ({ expect }) => {
        const place = placeIn(namespaceOf(row));
        expect(await shownJob(sluice.api, place.namespace)).toEqual([
          { shown: row.shown, counts: row.counts },
        ]);
        const previews: Record<string, object> = {};
        for (const [step, cell] of Object.entries(row.cells))
          previews[step] = asCell(await ask(sluice.api, place, step as Step, { dryRun: true }), cell);
        expect(previews).toEqual(row.cells);
      });
    }
  });
}
