// `sluice simulate` as it is run, on waits that can be worked out by hand. It needs no control plane.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, it } from 'vitest';
import { stringify } from 'yaml';
import type { Report } from '@/lib/simulator/report';
import { KUEUE } from '@/sandbox/kueue/objects';
import { COMMAND, trySluice } from './support/sluice';

const folder = mkdtempSync(path.join(tmpdir(), 'sluice-simulate-'));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;
function saved(content: string | Buffer) {
  const file = path.join(folder, `${files++}`);
  writeFileSync(file, content);
  return file;
}

const OBJECTS = [
  KUEUE.flavor('any'),
  KUEUE.clusterQueue('research', {
    quota: { any: { cpu: 4 } },
    preemption: { withinClusterQueue: 'LowerPriority' },
  }),
  KUEUE.clusterQueue('idle', { quota: { any: { cpu: 2 } } }),
  KUEUE.localQueue('team', 'main', 'research'),
  {
    apiVersion: 'kueue.x-k8s.io/v1beta2',
    kind: 'WorkloadPriorityClass',
    metadata: { name: 'high' },
    value: 10,
  },
];
const QUEUES = OBJECTS.map((object) => `---\n${stringify(object)}`).join('');
const at = (hour: number) => `2027-01-05T0${hour}:00:00Z`;
const JOBS = `name,namespace,queue,submitted,run_seconds,limit_seconds,priority,cpu
urgent,team,main,${at(1)},3600,,high,4
'=first,team,main,${at(0)},7200,,,4
huge,team,main,${at(1)},60,,,5
limited,team,main,${at(2)},9000,3600,,2
astray,team,other,${at(2)},60,,,1
`;
const CSV = `name,submitted,started,finished
urgent,${at(1)},${at(1)},${at(2)}
'=first,${at(0)},${at(0)},${at(4)}
huge,${at(1)},,
limited,${at(2)},${at(4)},${at(5)}
astray,${at(2)},,
`;

const simulate = (queues: string | Buffer, jobs: string, ...more: string[]) =>
  trySluice(['simulate', '--queues', saved(queues), '--jobs', saved(jobs), ...more], {
    KUBECONFIG: path.join(folder, 'none'),
    TZ: 'Asia/Tokyo',
  });

it.concurrent("prints each job in the file's order, and says why some never start", async ({ expect }) => {
  const { code, stdout, stderr } = await simulate(QUEUES, JOBS, '-o', 'csv');
  expect([code, stdout]).toEqual([0, CSV]);
  expect(stderr).toMatch(
    /^warning: 2 jobs never start:\n {2}huge \(line 4\): .*cpu.*\n {2}astray \(line 6\): .*team\/other.*\n$/,
  );
});

it.concurrent(
  'takes a List in UTF-16 from a pipe, as PowerShell passes on what kubectl prints',
  ({ expect }) => {
    const input = Buffer.from(
      `\uFEFF${stringify({ apiVersion: 'v1', kind: 'List', items: OBJECTS })}`,
      'utf16le',
    );
    const args = [COMMAND, 'simulate', '--queues=-', `--jobs=${saved(JOBS)}`, '-ocsv'];
    expect(String(execFileSync(process.execPath, args, { input, stdio: 'pipe' }))).toBe(CSV);
  },
);

it.concurrent('sums up waits, preemptions and utilisation for each queue', async ({ expect }) => {
  const { stdout } = await simulate(QUEUES, JOBS);
  expect(stdout.replace(/ {3,}/g, '|').split('\n')).toEqual([
    `3 of 5 jobs started, from ${at(0)} to ${at(5)}.`,
    '',
    'QUEUE|JOBS|NEVER-START|PREEMPTIONS|WAIT-MEAN|WAIT-P50|WAIT-P90|WAIT-MAX',
    'idle|0|0|0|-|-|-|-',
    'research|4|1|1|40m|0s|1h 36m|2h',
    '',
    'QUEUE|RESOURCE|QUOTA|UTILISATION|HOURS|LOST-HOURS',
    'idle|cpu|2|0.0%|0|0',
    'research|cpu|4|90.0%|18|4',
    '',
  ]);
});

it.concurrent(
  'adds forecasts once it has history, the same each time, and changes no start',
  async ({ expect }) => {
    const rows = Array.from(
      { length: 120 },
      (_, index) =>
        `job-${index},team,main,${1_800_000_000 + index * 600},${600 + ((index * 37) % 11) * 150},2`,
    );
    const jobs = ['name,namespace,queue,submitted,run_seconds,cpu', ...rows].join('\n');
    const [csv, json] = await Promise.all([
      simulate(QUEUES, jobs, '--forecasts', '-ocsv'),
      simulate(QUEUES, jobs, '--forecasts', '-ojson'),
    ]);
    const report = JSON.parse(json.stdout) as Report;
    expect(csv.stdout.trimEnd().split('\n')).toEqual([
      'name,submitted,started,finished,wait_p10,wait_p50,wait_p90',
      ...report.jobs.map(({ name, submitted, started, finished, forecast }) =>
        [name, submitted, started, finished, forecast?.p10, forecast?.p50, forecast?.p90].join(),
      ),
    ]);
    expect(report.jobs.at(-1)!.forecast!.p50).toBeGreaterThan(0);
    expect(report.forecasts!.scored).toBeGreaterThan(50);
    expect((await simulate(QUEUES, jobs, '-ocsv')).stdout).toBe(csv.stdout.replace(/(,\w*){3}$/gm, ''));
  },
);

it.concurrent.for<[string, string, string]>([
  ['', JOBS, 'is empty'],
  ['kind: Cohort\nkind: Cohort', JOBS, 'line 2: Map keys must be unique'],
  [QUEUES.replace('nominalQuota: 4', 'nominalQuota: lots'), JOBS, 'ClusterQueue research'],
  [QUEUES, JOBS.replace('7200', 'long'), 'line 3: run_seconds "long"'],
])('refuses the input %#, and prints no result', async ([queues, jobs, cause], { expect }) => {
  expect(await simulate(queues, jobs)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
