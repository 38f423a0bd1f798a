// Prices, budgets and the commands that read the ledger, on a past whose sums are known.

import { existsSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { DAY, fromSeconds, type GeneratePast, toSeconds } from '@/lib/ledger/entries';
import { type Clock, systemClock } from '@/lib/model/common/clock';
import type { Budgets } from '@/lib/model/ledger/budgets';
import type { Attention } from '@/lib/model/queues/attention';
import type { LastRun, WorkRecord } from '@/lib/model/records';
import { waitFor } from '@/sandbox/support/wait';
import { serveInProcess } from '../support/in-process';
import { bind, installRoles } from '../support/rbac';
import { trySluice } from '../support/sluice';
import { cells, world } from './scene';

const GPU = 'nvidia.com/gpu';
const april = (day: number) => toSeconds('2024-04-01T00:00:00Z') + (day - 1) * DAY;
/** Ten of the month's thirty days have passed when the server starts. */
function aprilClock(): Clock {
  const behind = Date.now() - april(11) * 1000;
  return { ...systemClock, now: () => Date.now() - behind };
}

const PRICES = `Prices for 2024\n\nResource;Flavor;Price;Unit;Currency\ngpu;h100;2,5;;EUR\nmemory;;0,01;GiB;EUR\n`;
const BUDGETS = `queue,namespace,amount,unit,resource
,oak,1200,hours,gpu
oak,,1000,EUR,
main,oak,5000,EUR,
,elm,5000,EUR,
forest,,100,hours,gpu
oka,,5,EUR,
,elm,5,hours,tpu
`;

function ran(
  name: string,
  queues: string[],
  flavor: string,
  [from, to]: number[],
  more: Partial<LastRun> = {},
) {
  const [namespace] = name.split('-') as [string];
  const [since, until] = [fromSeconds(april(from!)), fromSeconds(april(to!))];
  const requests = { [GPU]: 2, memory: 2 ** 30 };
  const uid = `00000000-0000-4000-8000-${Buffer.from(name).toString('hex').slice(0, 12)}`;
  const work: WorkRecord = {
    ...{ uid, kind: 'Workload', namespace, name, requests, user: `=${namespace}`, priority: 0 },
    owner: { apiVersion: 'batch/v1', kind: 'Job', name, uid: `job-${uid}` },
    ...{ queue: queues[0]!, heldIn: queues[1], state: more.eviction ? 'pending' : 'succeeded' },
    ...{ detail: undefined, booked: undefined, createdAt: since, waitingSince: since, admittedAt: since },
    lastRun: { holding: false, booked: [[flavor, requests]], since, until, ...more },
  };
  return { type: 'work', work, at: april(to!), gone: true } as const;
}

const generatePast: GeneratePast = (queues, now) => {
  const watched = { type: 'watched', since: april(1), generated: true, at: now } as const;
  if (!queues.has('clusterqueue:oak')) return [ran('ash-fold', ['volcano:grove'], '', [1, 4]), watched];
  const oak = ran('oak-train', ['localqueue:oak:main', 'clusterqueue:oak'], 'h100', [1, 11]);
  const preemption = { cause: 'reclamation within the cohort', by: oak.work.uid, queue: 'clusterqueue:oak' };
  const eviction = { at: fromSeconds(april(3)), reason: 'Preempted', preemption };
  return [
    ran('elm-tune', ['localqueue:elm:main', 'clusterqueue:elm'], 'l4', [2, 3], { eviction }),
    oak,
    watched,
  ];
};

export function pastCases() {
  let server: Awaited<ReturnType<typeof serveInProcess>>;
  let files: { database: string; prices: string };
  const tokenOf = (user: string) => world.sandbox.user(user).token;
  const as = (user: string) => server.api.with({ Authorization: `Bearer ${tokenOf(user)}` });
  const budgetsOf = async (user: string) => (await as(user).get<Budgets>('/api/v1/budgets')).body.budgets;
  const concernsOf = async (user: string) =>
    (await as(user).get<Attention>('/api/v1/attention')).body.concerns.filter(({ code }) =>
      code.startsWith('budget'),
    );
  const ask = (line: string, user = 'admin') =>
    trySluice(line.split(' '), { SLUICE_SERVER: server.url, SLUICE_TOKEN: tokenOf(user), TZ: 'Asia/Tokyo' });

  beforeAll(async () => {
    const { kube, workspace, kubeconfig } = world.sandbox;
    await Promise.all([world.kueueQueue('oak'), world.kueueQueue('elm'), installRoles(kube)]);
    await world.volcanoQueue('forest');
    await world.volcanoQueue('grove', { parent: 'forest' });
    await Promise.all(['oak', 'elm'].map((name) => bind(kube, 'sluice-tenant', name, name)));
    files = { database: `${workspace.dir}/past.db`, prices: workspace.write('prices.csv', PRICES) };
    const flags = { ...files, budgets: workspace.write('budgets.csv', BUDGETS), auth: 'token' };
    const args = ['--read-only', ...Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`)];
    server = await serveInProcess(kubeconfig, { args, clock: aprilClock(), ledger: { generatePast } });
    await waitFor('the past to be counted', async () => (await concernsOf('admin')).length === 3);
  });
  afterAll(() => server?.stop());

  it('judges each budget, and never calls an unknown one kept', async () => {
    const budgets = await budgetsOf('admin');
    expect(
      budgets.map(({ queue, namespace, status, used, notices }) => [
        queue ?? namespace,
        status,
        used,
        ...notices.map(({ code }) => code),
      ]),
    ).toEqual([
      ['clusterqueue:oak', 'passed', 480 * 2.5 + 240 * 0.01],
      ['volcano:forest', 'passed', 144],
      ['oak', 'atRisk', 480],
      ['elm', 'unknown', 0.24, 'unpriced'],
      ['oka', 'unknown', null, 'queueUnknown'],
      ['elm', 'unknown', null, 'resourceUnknown'],
      ['localqueue:oak:main', 'ok', 1202.4],
    ]);
    expect(budgets[2]).toMatchObject({ resource: GPU, passesAt: expect.stringMatching(/^2024-04-26T00/) });
    expect(budgets[2]!.projected).toBeCloseTo(1440, -1);
    expect(await (await as('admin').fetch('/metrics')).text()).toContain(
      `sluice_budget_used{cluster="",queue="",budget_namespace="oak",resource="${GPU}"} 480\n`,
    );
  });

  it("shows a tenant the budgets and warnings of their own namespace, and no other's", async () => {
    const subjects = async (user: string) =>
      (await budgetsOf(user)).map(({ queue, namespace }) => queue ?? namespace);
    await expect.poll(() => subjects('oak')).toEqual(['oak', 'localqueue:oak:main']);
    await expect.poll(() => subjects('elm')).toEqual(['elm', 'elm']);
    expect(await subjects('nobody')).toEqual([]);
    expect(await concernsOf('oak')).toMatchObject([
      {
        code: 'budgetAtRisk',
        message: `The namespace oak has used 480 of this month's 1,200 hours of ${GPU}. At this pace it passes that on 26 April.`,
      },
    ]);
    expect(await concernsOf('elm')).toEqual([]);
  });

  it("reports usage in the reader's zone, and says what the figures are not", async () => {
    const { code, stdout, stderr } = await ask('usage oak/main cq/elm --from 2024-04 -r gpu');
    expect(code, stderr).toBe(0);
    expect(cells(stdout).map((row) => [0, 1, 3, 5, 8].map((column) => row[column]))).toEqual([
      ['QUEUE', 'HOURS', 'LOST', 'JOBS', 'COST-EUR'],
      ['clusterqueue/oak', '480.0', '0.0', '1', '1,200.00'],
      ['clusterqueue/elm', '48.0', '48.0', '1', '0.00+'],
      ['TOTAL', '528.0', '48.0', '2', '1,200.00+'],
    ]);
    for (const words of [
      'from 2024-04-01 00:00:00 +09:00',
      'This is quota held',
      'The cost leaves out 48.0 hours',
      'is generated for the demo',
      'not recording for 9h',
    ])
      expect(stderr).toContain(words);
    const days = await ask('usage -n elm -r memory --by day --no-headers');
    expect(cells(days.stdout).map((row) => row.slice(0, 2))).toEqual([
      ['2024-04-02', '15.0'],
      ['2024-04-03', '9.0'],
    ]);
    expect(days.stderr).toContain('In GiB-hours of memory');
    expect((await ask('usage --by user -o csv', 'elm')).stdout).toMatch(/^key,hours,.*\n'=elm,48,.*\n$/);
  });

  it('lists preemptions, and keeps the preemptor from another tenant', async () => {
    const { stdout, stderr } = await ask('preemptions');
    expect(cells(stdout)[1]).toEqual([
      '2024-04-03 09:00:00 +09:00',
      'job/elm/elm-tune',
      'clusterqueue/elm',
      'job/oak/oak-train',
      '48.0',
      'reclamation within the cohort',
    ]);
    expect(stderr).toContain('Volcano does not say');
    const ofTenant = await ask('preemptions -o csv', 'elm');
    expect(ofTenant.stdout).toMatch(/^at,estimated,.*\n2024-04-03T00:00:00Z,false,.*,elm-tune,.*,48,/);
    expect(ofTenant.stdout + ofTenant.stderr).not.toContain('oak');
  });

  it('tells the past of a deleted job, with the exit code of one that is gone', async () => {
    expect(await ask('why job/elm-tune')).toMatchObject({
      code: 3,
      stdout: expect.stringMatching(/Deleted: +2024-04-03[^]*admitted[^]*Preempted:[^]*job\/oak\/oak-train/),
      stderr: expect.stringContaining('job/elm/elm-tune has been deleted'),
    });
    expect(await ask('why job/elm-tune', 'oak')).toMatchObject({ code: 3, stdout: '' });
  });

  it('reads the local ledger without a server, and never makes one', async () => {
    const alone = (database: string, ...more: string[]) =>
      trySluice(['usage', '--from=2024-04', '--to=2024-05', '-noak', '-ojson', ...more], {
        KUBECONFIG: world.sandbox.kubeconfig,
        SLUICE_DATABASE: database,
      });
    const { stdout, stderr } = await alone(files.database, '--prices', files.prices);
    expect(stdout, stderr).not.toBe('');
    expect(JSON.parse(stdout).total).toMatchObject({ hours: 480, cost: 1200 });
    const missing = `${files.database}.missing`;
    expect(await alone(missing)).toMatchObject({ code: 1, stderr: expect.stringContaining('no ledger at') });
    expect(existsSync(missing)).toBe(false);
  });

  it.each([
    ['usage --from 01/04/2024', 2, '--from: "01/04/2024" is ambiguous'],
    ['usage --time-zone Mars', 2, 'It must be a time zone'],
    ['usage --prices prices.csv', 2, 'A server has its own'],
    ['usage oka', 3, 'Did you mean'],
    ['usage clusterqueue/gone', 0, 'Only its past is looked for'],
    ['usage -r tpu', 0, 'No recorded work has held tpu'],
  ])('answers "%s" with its cause', async (line, code, cause) => {
    expect(await ask(line)).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(cause) });
  });
}
