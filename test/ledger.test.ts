import { afterAll, beforeAll, describe } from 'vitest';
import { type Sandbox, startSandbox } from '@/sandbox';
import { type Engine, ENGINES } from './ledger/engines';
import { forecastCases } from './ledger/forecasts';
import { formatCases } from './ledger/formats';
import { jobExportCases } from './ledger/job-export';
import { propertyCases } from './ledger/properties';
import { reportCases } from './ledger/reports';
import { requestCases } from './ledger/requests';
import { servingCases } from './ledger/serving';

let started: Sandbox;
const sandbox = () => started;

beforeAll(async () => {
  started = await startSandbox({ kueue: true, users: [{ name: 'tenant' }] });
});
afterAll(() => started?.stop());

describe.each(Object.entries(ENGINES))('on %s', (_, start) => {
  let running: Engine;
  const engine = () => running;
  beforeAll(async () => {
    running = await start();
    return running.stop;
  });

  describe('a report', () => reportCases(engine));
  describe('the export of jobs', () => jobExportCases(engine));
  describe('any past', () => propertyCases(engine));
  describe('a stored format', () => formatCases(engine));
  describe('forecasts', () => forecastCases(engine, sandbox));
  describe('a server', () => servingCases(engine, sandbox));
});

describe('on either', () => requestCases(sandbox));
