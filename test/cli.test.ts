import { afterAll, beforeAll, describe, it } from 'vitest';
import { COMMANDS } from '@/sandbox/volcano/kinds';
import { actingCases } from './cli/acting';
import { jobCases } from './cli/jobs';
import { pastCases } from './cli/past';
import { readingCases } from './cli/reading';
import {
  direct,
  kueueQueue,
  setUp,
  sluice,
  start,
  startAgain,
  stopPolicy,
  tearDown,
  world,
} from './cli/scene';

beforeAll(setUp);
afterAll(tearDown);

describe('the past', pastCases);
describe.concurrent('reading', readingCases);
describe.concurrent('acting', actingCases);
describe.concurrent('jobs', jobCases);

it('withdraws a Command that no controller has taken when it is interrupted', async ({
  expect,
  onTestFinished,
}) => {
  await world.volcanoQueue('unheard');
  await world.sandbox.backend('volcano').stopController();
  onTestFinished(() => world.sandbox.backend('volcano').startController());
  const commands = () => world.sandbox.kube.list(COMMANDS);
  const { child, exited } = start([
    'close',
    'unheard',
    '--command-timeout',
    '600',
    '--kubeconfig',
    world.sandbox.kubeconfig,
  ]);
  await expect.poll(commands).toHaveLength(1);
  child.kill('SIGINT');
  expect(await exited).toBe(130);
  expect(await commands()).toEqual([]);

  const silent = await direct('close unheard --command-timeout 1');
  expect(silent).toMatchObject({ code: 6, stdout: '', stderr: expect.stringContaining('withdrawn') });
});

it('starts a timed stop itself when no server is running', async ({ expect, onTestFinished }) => {
  await kueueQueue('serverless');
  await sluice.stop();
  onTestFinished(startAgain);
  expect(await direct('hold serverless --for 1d')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('held, until'),
    stderr: expect.stringContaining('No Sluice server answers'),
  });
  expect(await stopPolicy('serverless')).toBe('Hold');
});
