// Holds today's build to each release in released/pins. All of it shares one sandbox.

import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Sandbox } from '@/sandbox';
import { listChart } from './released/interface/chart';
import { listCommands, listExitCodes } from './released/interface/command';
import { ANSWER, breakingChanges } from './released/interface/compare';
import { listHttp } from './released/interface/http';
import { readPins } from './released/pins';
import { storedCases } from './released/stored/cases';
import { startCluster } from './released/stored/scene';
import { restore } from './released/stored/snapshot';
import { runSluice, type Sluice, startSluice } from './support/sluice';

const ROOT = path.join(import.meta.dirname, '..');

let sandbox: Sandbox;
let sluice: Sluice;

beforeAll(async () => {
  sandbox = await startCluster();
});

afterAll(() => sandbox?.stop());

describe.each(readPins())('the release $commit', ({ listing, addOns, objects }) => {
  /** For the tests of one `describe`, today's Sluice serves the cluster that the release left. */
  function upgrade({ install }: { install: boolean }) {
    beforeAll(async () => {
      await restore(sandbox, addOns, objects);
      if (install) await runSluice(['install', '--kubeconfig', sandbox.kubeconfig]);
      sluice = await startSluice({ kubeconfig: sandbox.kubeconfig });
    });
    afterAll(() => sluice?.stop());
  }

  describe('keeps its interface', { concurrent: true }, () => {
    upgrade({ install: true });

    it('routes, fields, stream events, views, CSV columns and metrics', async () => {
      const released = listing('http');
      const today = await listHttp(sluice.api, Object.keys(released[`stream view${ANSWER}`]!));
      expect(breakingChanges(released, today.listing)).toEqual([]);
    });

    it('commands, arguments, flags and variables', async () => {
      expect(breakingChanges(listing('commands'), await listCommands(ROOT))).toEqual([]);
    });

    it('exit codes', async () => {
      const today = await listExitCodes(ROOT, sandbox, sluice.url);
      expect(breakingChanges(listing('exit-codes'), today)).toEqual([]);
    });

    it('chart values and roles', () => {
      expect(breakingChanges(listing('chart'), listChart(ROOT))).toEqual([]);
    });
  });

  describe.each([
    { when: 'before', install: false },
    { when: 'after', install: true },
  ])("keeps what it stored, $when today's install", ({ install }) => {
    upgrade({ install });
    storedCases(objects, () => ({ kube: sandbox.kube, api: sluice.api }));

    it(install ? 'takes a schedule' : 'says what a schedule needs', async () => {
      const month = ((new Date().getUTCMonth() + 6) % 12) + 1;
      const repeat = { schedule: `0 0 1 ${month} *`, timeZone: 'UTC', duration: '1h' };
      const request = { ...repeat, action: 'hold', queues: ['clusterqueue:planned'], waitSeconds: 120 };
      expect((await sluice.api.post('/api/v1/schedules', request)).body).toMatchObject(
        install
          ? { outcome: 'done', schedule: { nextStop: expect.any(String) } }
          : { code: 'stopsUnavailable', detail: expect.stringContaining('sluice install') },
      );
    });
  });
});
