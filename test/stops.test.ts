import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { waitFor } from '@/sandbox/support/wait';
import { appliedCases } from './stops/applied';
import { historyCases } from './stops/history';
import { killCases } from './stops/kills';
import { moveCases } from './stops/moves';
import { requestedCases } from './stops/requested';
import { rightsCases } from './stops/rights';
import {
  inHours,
  kueueQueue,
  policyOf,
  server,
  setUp,
  skipHours,
  stops,
  tearDown,
  volcanoQueue,
  world,
} from './stops/scene';
import { scheduleCases } from './stops/schedules';
import { schemaCases } from './stops/schema';
import { timeCases } from './stops/time';
import { runSluice } from './support/sluice';

beforeAll(setUp);
afterAll(tearDown);

describe('the schema', schemaCases);
describe('a stop that is applied', appliedCases);
describe('a stop that Sluice is asked for', requestedCases);
describe('an operator of one namespace', rightsCases);
describe('a stop that is moved', moveCases);
describe('the record of a stop', historyCases);
describe('as time passes', timeCases);
describe('a schedule', scheduleCases);
describe('killed on the way', killCases);

it('is uninstalled under a running Sluice with no finalizer stuck, and says what remains stopped', async () => {
  const queues = await Promise.all([kueueQueue('left'), volcanoQueue('left')]);
  await stops.apply('over', { action: 'Hold', queues: [await kueueQueue('window-over')], end: inHours(1) });
  await stops.ready('over');
  skipHours(2);
  await stops.reaches('over', 'Ended');
  await stops.apply('left', { action: 'Drain', queues });
  await stops.ready('left');
  onTestFinished(async () => {
    await runSluice(['install', '--kubeconfig', world.sandbox.kubeconfig]);
    await waitFor('the add-ons to be noticed', async () => {
      const { status } = await server.api.act(queues[1], {
        action: 'close',
        until: inHours(1),
        dryRun: true,
      });
      return status === 200 && (await server.api.queue(queues[1]))?.historyKept;
    });
  });
  const { stdout } = await runSluice(['uninstall', '--kubeconfig', world.sandbox.kubeconfig]);
  expect(stdout).toMatch(/remain stopped[^]* clusterqueue:left \(drained\)[^]* volcano:left \(closed\)/);
  expect(stdout).not.toContain('clusterqueue:window');
  await expect
    .poll(
      async () => (await server.api.act(queues[0], { action: 'hold', until: inHours(1), dryRun: true })).body,
    )
    .toMatchObject({ code: 'stopsUnavailable', detail: expect.stringContaining('sluice install') });
  expect(await policyOf('left')).toBe('HoldAndDrain');
});
