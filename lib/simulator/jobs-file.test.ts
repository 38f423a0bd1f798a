import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { csvLine } from '@/lib/model/common/csv';
import { asQuantity } from '@/lib/model/common/quantity';
import type { SetupError } from '@/lib/model/common/setup-error';
import { type JobsSetting, readJobs } from './jobs-file';

const GPU = 'nvidia.com/gpu';
const GIB = 2 ** 30;
const QUEUES = {
  resources: [GPU, 'cpu', 'memory', 'a.example/fpga', 'b.example/fpga'],
  priorityOf: (name: string) => (name === 'high' ? 1000 : undefined),
};
const at = (time: string) => Date.parse(time) / 1000;
const read = (content: string | Buffer, setting?: JobsSetting) =>
  readJobs({ name: 'FILE', bytes: Buffer.from(content) }, QUEUES, setting);

function refusal(content: string | Buffer, setting?: JobsSetting) {
  try {
    return `accepted: ${JSON.stringify(read(content, setting))}`;
  } catch (error) {
    return `${(error as SetupError).message} ${(error as SetupError).nextStep}`;
  }
}

/** A file whose rows differ from a plain job only by the given cells. */
function fileOf(...rows: Record<string, string>[]) {
  const plain = {
    name: 'a',
    namespace: 'team',
    queue: 'main',
    submitted: '2027-01-05T09:00:00Z',
    run_seconds: '60',
    cpu: '1',
  };
  const all = rows.map((row) => ({ ...plain, ...row }));
  return [Object.keys(all[0]!), ...all.map(Object.values)].map(csvLine).join('');
}

const JOBS = `name,namespace,queue,user,priority,submitted,run_seconds,limit_seconds,cpu,memory,${GPU}
träin,team-a,main,ada,high,2027-01-05T09:00:00Z,3600,7200,1.5,4Gi,8
#2,team-b,main,,-5,2027-01-13T21:10:30Z,12000,,500m,0.5Gi,
`;
const asGerman = (text: string) =>
  text
    .replaceAll(',', ';')
    .replace(/(\d)\.(\d)/g, '$1,$2')
    .replace('12000', '12.000')
    .replace(/(\d{4})-(\d\d)-(\d\d)T(.{8})Z/g, '$3.$2.$1 $4');
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const heading = (change: (line: string) => string) => (text: string) => text.replace(/.*/, change);

it.each<[string, (text: string) => string | Buffer]>([
  ['nothing changed', (text) => text],
  ['semicolons, decimal commas and the day first', asGerman],
  ['quoted decimal commas', (text) => text.replace(/(\d+)\.(\d+\w*)/g, '"$1,$2"')],
  ['quoted thousands', (text) => text.replace(/,(\d+)(\d00)\b/g, ',"$1,$2"')],
  ['tabs in UTF-16', (text) => utf16(text.replaceAll(',', '\t'))],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
  ['separate accents', (text) => text.normalize('NFD')],
  ['a byte order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['headings in capitals', heading((line) => line.toUpperCase())],
  [
    'headings as words',
    heading(
      () => 'Job name,Namespace,Queue,User,Priority,Submitted at,Run time (s),Limit seconds,CPUs,Mem,GPUs',
    ),
  ],
  ['a unit in a heading', (text) => text.replace('memory', 'Memory (GiB)').replaceAll('Gi,', ',')],
  ['blanks around cells', (text) => text.replaceAll(',', ' ,\u00a0')],
  [
    'a title, empty rows and comments',
    (text) => `Jobs, May\n\n${text.replaceAll('\n', '\n\n,,,\n# checked\n')}`,
  ],
  ['an empty last column', (text) => text.replaceAll('\n', ',\n')],
])('reads the same jobs from a file with %s', (_name, save) => {
  expect(read(save(JOBS)).jobs.map(({ line: _, ...job }) => job)).toEqual([
    {
      ...{ name: 'träin', namespace: 'team-a', queue: 'main', user: 'ada', priority: 1000 },
      ...{ submitted: at('2027-01-05T09:00:00Z'), runSeconds: 3600, limitSeconds: 7200, recorded: 'whole' },
      requests: { cpu: 1.5, memory: 4 * GIB, [GPU]: 8 },
    },
    {
      ...{ name: '#2', namespace: 'team-b', queue: 'main', priority: -5 },
      ...{ submitted: at('2027-01-13T21:10:30Z'), runSeconds: 12000, recorded: 'whole' },
      requests: { cpu: 0.5, memory: GIB / 2 },
    },
  ]);
});

describe('a time', () => {
  const timesOf = (cells: string[], setting?: JobsSetting) =>
    read(fileOf(...cells.map((submitted) => ({ submitted }))), setting).jobs.map(
      ({ submitted }) => submitted,
    );

  it.each([
    '2027-01-15T18:00:00.999999999Z',
    '2027-01-15 23:30:00+0530',
    '2027-01-15 19:00:00 +0100 CET',
    '2027/1/15 19:00',
    '2027.01.15 19:00:00,250',
    '20270115T180000Z',
    '15/01/2027 19:00',
    '1/15/27 7:00 PM',
    '15-Jan-27 19:00:00',
    'January 15, 2027 at 7pm',
    'Fri, 15 Jan 2027 18:00:00 GMT',
    '1800036000',
    '1800036000123',
    '46402,7916666667',
  ])('may be %s', (cell) => {
    expect(timesOf([cell], { timeZone: 'Europe/Oslo' })).toEqual([at('2027-01-15T18:00:00Z')]);
  });

  it('takes the order of day and month from another row, or from the flag', () => {
    const [january, february] = [at('2027-01-02T00:00:00Z'), at('2027-02-01T00:00:00Z')];
    expect([
      timesOf(['01/02/2027', '13/02/2027'])[0],
      timesOf(['01/02/2027', '02/13/2027'])[0],
      timesOf(['01/02/2027'], { dateOrder: 'dmy' })[0],
      timesOf(['01/02/2027'], { dateOrder: 'mdy' })[0],
    ]).toEqual([february, january, february, january]);
  });

  it('without a zone is UTC, which is said', () => {
    const { jobs, warnings } = read(fileOf({ submitted: '2027-01-05 09:00' }));
    expect([jobs[0]!.submitted, warnings]).toEqual([
      at('2027-01-05T09:00:00Z'),
      [expect.stringContaining('--time-zone')],
    ]);
    expect(read(fileOf({}, { submitted: '2027-01-05 09:00 -05:00' })).warnings).toEqual([]);
  });

  it('that the clocks skip or repeat is refused', () => {
    const inOslo = (submitted: string) => refusal(fileOf({ submitted }), { timeZone: 'Europe/Oslo' });
    expect(inOslo('2027-03-28 02:30')).toMatch(/line 2: .* the clocks skip it/);
    expect(inOslo('2027-10-31 02:30')).toMatch(
      /line 2: .* occurs twice\. Type 2027-10-31 02:30:00 \+02:00 or/,
    );
  });
});

it.each(['5400', '5.4e3', '5399.6', '5 400', '1:30:00', '0-01:30:00', '1h30m', '90 min'])(
  'reads the run time %s',
  (cell) => {
    expect(read(fileOf({ run_seconds: cell })).jobs[0]!.runSeconds).toBe(5400);
  },
);

it.each(['2Gi', '2 GiB', '2gi', '2048Mi', '2147483648', '2,147,483,648', '2147483648000m'])(
  'reads the size %s',
  (memory) => {
    expect(read(fileOf({ memory })).jobs[0]!.requests.memory).toBe(2 * GIB);
  },
);

it('reads back any name and amount as the ledger writes them', () => {
  const name = fc.stringMatching(/^[-=+@#a-z℃][-=a-z,;"' ]{0,8}[a-z]$/);
  const amount = fc.oneof(
    fc.integer({ min: 1, max: 1e6 }).map((n) => n / 1000),
    fc.integer({ min: 1, max: 1e6 }).map((n) => n * 2 ** 20),
  );
  fc.assert(
    fc.property(name, amount, (name, cpu) => {
      expect(read(fileOf({ name, cpu: asQuantity(cpu) })).jobs).toMatchObject([{ name, requests: { cpu } }]);
    }),
    { seed: 17 },
  );
});

it('takes the decimal mark from the flag', () => {
  const secondsBy = (decimalMark: '.' | ',') =>
    read(fileOf({ run_seconds: '3.600' }), { decimalMark }).jobs[0]!.runSeconds;
  expect([secondsBy('.'), secondsBy(',')]).toEqual([4, 3600]);
});

it('keeps a resource that no queue covers, and warns of what may not be meant', () => {
  const row = { 'amd.com/gpu': '2', memory: '16', Notes: 'x', cluster: 'east', run_recorded: 'part' };
  const { jobs, warnings } = read(fileOf(row, { ...row, cluster: 'west' }));
  expect(jobs[0]!.requests).toEqual({ 'amd.com/gpu': 2, cpu: 1, memory: 16 });
  expect(warnings).toEqual(
    [
      '"Notes" is not read',
      'line 2 asks for 16 bytes of memory',
      'east and west',
      '2 jobs had not run to the end',
    ].map((words) => expect.stringContaining(words)),
  );
});

it.each<[string, string]>([
  ['', 'FILE is empty'],
  [JOBS.split('\n')[0]!, 'FILE has no jobs'],
  [JOBS.replace('run_seconds', 'run_minutes'), 'it lacks run_seconds'],
  [JOBS.replace('limit_seconds', 'limit_hours'), 'Did you mean limit_seconds?'],
  [fileOf({}).replace('cpu', 'size'), 'has no column for a resource'],
  [fileOf({ CPUs: '2' }), 'two columns for cpu'],
  [fileOf({ fpga: '2' }), 'Head it a.example/fpga or b.example/fpga'],
  [fileOf({ 'memory (pages)': '2' }), 'has an unknown unit'],
  [`Title\n\n${fileOf({ name: 'two\nlines' }, { cpu: '-1' })}`, 'line 6: cpu'],
  [fileOf({}, { cpu: 'n/a' }).replaceAll('\r\n', '\r\r'), 'line 5: cpu "n/a" is not a quantity'],
  [JOBS.replace('500m', '0,5'), 'line 3: it has more cells than there are headings'],
  [JOBS.replace('1.5', '1,5'), 'line 2: "8" is beyond the last heading'],
  [`${JOBS}"open,team,main`, 'line 4: a quotation mark is not closed'],
  [`${JOBS}Total,,,,,,15600`, 'line 4: namespace is empty'],
  [fileOf({ name: '' }), 'name is empty'],
  [fileOf({ queue: 'the main one' }), 'is not a Kubernetes name'],
  [fileOf({ run_seconds: '' }), 'run_seconds is empty'],
  [fileOf({ run_seconds: '1e12' }), 'from 0 to ten years'],
  [fileOf({ run_seconds: '1:30' }), 'Type one such as 5400'],
  [fileOf({ run_seconds: '3.600', cpu: '1.5' }), '--decimal-mark'],
  [fileOf({ limit_seconds: '0' }), 'Leave it empty for no limit'],
  [fileOf({ memory: '512m' }), 'Type 512Mi'],
  [fileOf({ cpu: '1e999' }), 'is not a quantity'],
  [fileOf({ priority: 'urgent' }), 'or add the class'],
  [fileOf({ priority: '1.5' }), 'Type a whole number'],
  [
    fileOf({ submitted: '01/02/2027 09:00' }),
    'line 2: submitted "01/02/2027 09:00" is ambiguous: the day or the month may come first. Say which with --date-order',
  ],
  [
    fileOf({ submitted: '13/02/2027' }, { submitted: '02/13/2027' }),
    'line 3: submitted "02/13/2027" has day and month in another order',
  ],
  [fileOf({ submitted: '2027-02-30 09:00' }), 'not in the calendar'],
  [fileOf({ submitted: '2027-01-05 09:00 EST' }), 'zones share abbreviations'],
  ...['18:00', 'tomorrow 6am', '2h', '46000', '2027-01'].map((submitted): [string, string] => [
    fileOf({ submitted }),
    'is not a date and time',
  ]),
])('refuses the file %#, and names the cause', (content, cause) => {
  expect(refusal(content)).toContain(cause);
});
