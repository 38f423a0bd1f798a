import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { LIMITS } from '@/lib/model/common/limits';
import type { SetupError } from '@/lib/model/common/setup-error';
import { readRegularFile } from '@/lib/sheets/file';
import { readBudgetList } from './budget-list';
import { readPriceList } from './price-list';

const GIB = 2 ** 30;
const file = (content: string | Buffer) => ({ name: 'FILE', bytes: Buffer.from(content) });
const pricesIn = (content: string | Buffer) => readPriceList(file(content)).prices;
const budgetsIn = (content: string | Buffer, currency: string | null = 'EUR') =>
  readBudgetList(file(content), { currency: currency ?? undefined, clusters: ['East', 'west'] }).rules;

function refusal(read: () => unknown) {
  try {
    return `accepted: ${JSON.stringify(read())}`;
  } catch (error) {
    return `${(error as SetupError).message} ${(error as SetupError).nextStep}`;
  }
}

const PRICES = `resource,flavor,price,unit,currency
nvidia.com/gpu,h100,4.125,,EUR
nvidia.com/gpu,,1.5,,EUR
memory,,0.004,GiB,EUR
`;
const BUDGETS = `queue,namespace,amount,unit,resource,cluster
research,,12000.5,EUR,,
,team-a,500,hours,nvidia.com/gpu,East
main,team-b,2000,GiB-hours,memory,
`;

const asGerman = (text: string) => text.replaceAll(',', ';').replace(/(\d)\.(\d)/g, '$1,$2');
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

describe.each<[string, (text: string) => string | Buffer]>([
  ['clean', (text) => text],
  ['semicolons and decimal commas', asGerman],
  ['quoted decimal commas', (text) => text.replace(/(\d+)\.(\d+)/g, '"$1,$2"')],
  ['tabs in UTF-16', (text) => utf16(text.replaceAll(',', '\t'))],
  ['big-endian UTF-16', (text) => utf16(text).swap16()],
  ['a byte order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['CR alone', (text) => text.replaceAll('\n', '\r')],
  ['upper case', (text) => text.toUpperCase()],
  ['blanks around cells', (text) => text.replaceAll(',', ' ,\u00a0')],
  ['empty rows and comments', (text) => text.replaceAll('\n', '\n\n,,,,\n# as agreed, in May\n')],
  ['a title', (text) => `sep=;\nGPUs, 2027, draft\n\n${asGerman(text)}`],
  ['a title in Windows-1252', (text) => Buffer.from(`Übersicht\n${text}`, 'latin1')],
  ['a column of notes', (text) => text.replace(/^(?=.)/gm, (_, at) => (at ? '"a, b",' : 'Notes,'))],
])('a file with %s', (_name, save) => {
  it('gives the prices', () => {
    const { currency, of } = pricesIn(save(PRICES));
    expect([currency, of('nvidia.com/gpu'), of('memory'), of('cpu')]).toEqual([
      'EUR',
      { byFlavor: { h100: 4.125 }, otherwise: 1.5 },
      { byFlavor: {}, otherwise: 0.004 / GIB },
      undefined,
    ]);
  });

  it('gives the budgets', () => {
    expect(budgetsIn(save(BUDGETS))).toEqual([
      { queue: 'research', amount: 12000.5 },
      { namespace: 'team-a', amount: 500, resource: 'nvidia.com/gpu', cluster: 'East' },
      { queue: 'main', namespace: 'team-b', amount: 2000 * GIB, resource: 'memory' },
    ]);
  });
});

it.each([
  ['1,234.50', 1234.5],
  ['1.234,50 €', 1234.5],
  ['€1 234,5', 1234.5],
  ['1\u202f234', 1234],
  ["1'234.5", 1234.5],
  ['1.234.567', 1234567],
  ['EUR 0,125', 0.125],
  ['1,2E+04', 12000],
])('reads the amount %s', (amount, expected) => {
  expect(budgetsIn(`Queue;Monthly budget;Currency\na;${amount};€`)[0]!.amount).toBe(expected);
});

it("settles 1.234 by the column's other numbers", () => {
  const beside = (other: string) => budgetsIn(`queue;amount;unit\na;1.234;EUR\nb;${other};EUR`)[0]!.amount;
  expect([beside('2,5'), beside('2.5')]).toEqual([1234, 1.234]);
});

it('prefers the full name of a resource to the short one, and says which column it skips', () => {
  const { prices, warnings } = readPriceList(
    file('Resource,Price per hour,Currency,Owner\namd.com/gpu,2,usd,me\nGPU,$3,,'),
  );
  expect(['amd.com/gpu', 'nvidia.com/gpu'].map((name) => prices.of(name)?.otherwise)).toEqual([2, 3]);
  expect(warnings).toEqual(['FILE: the column "Owner" is not read']);
});

const withPrices = (...rows: string[]) => ['resource,flavor,price,unit,currency', ...rows].join('\n');

it.each<[string | Buffer, string]>([
  ['', 'FILE is empty. Begin it with: resource,flavor'],
  [withPrices(), 'has no prices'],
  ['cpu,1,USD', 'no row of headings with resource, price and currency'],
  ['resource,price per month,currency', 'no row of headings'],
  ['resource,flavr,price,currency', 'unknown column "flavr". Did you mean flavor?'],
  ['resource,price,cost,currency', 'two columns for price'],
  [Buffer.from(PRICES, 'utf16le'), 'Save it as CSV in UTF-8'],
  [withPrices('cpu,,1,,\uFFFD'), 'is not UTF-8'],
  [withPrices('', 'cpu,,free,,USD'), 'row 3: price "free" is not a number'],
  [withPrices('cpu,,-1,,USD'), 'price "-1" is not a number'],
  [withPrices('cpu,,1e999,,USD'), 'is not a number'],
  [withPrices('cpu,,,,USD'), 'price is empty'],
  [withPrices('cpu,,0,04,,USD'), 'beyond the last heading'],
  ['resource,currency,price,flavor\ncpu,USD,0,04,', 'price "0" is followed by ",04"'],
  [withPrices('cpu,,"1,,USD'), 'row 2: a quotation mark is not closed'],
  [
    'resource;price;currency\ncpu;1,250;EUR',
    'is ambiguous: its mark may set off decimals or thousands. Type 1250 or 1.2500',
  ],
  [withPrices('cpu,,€1,,USD'), 'is not in USD'],
  [withPrices('cpu,,1,,'), 'currency is empty'],
  [withPrices('cpu,,1,,$'), 'currency "$" is not known'],
  [withPrices('cpu,,1,,USD', 'gpu,,1,,EUR'), 'row 3: currency "EUR" differs from USD'],
  [withPrices('cpu,a,1,,USD', 'CPU,A,2,,USD'), 'has another price above for a'],
  [withPrices('memory,,1,,USD'), 'unit is empty. Give memory a unit with a size'],
  [withPrices('cpu,,1,GiB,USD'), 'cpu is not in bytes'],
  [withPrices('cpu,,1,day,USD'), 'unit "day" is not known'],
  [withPrices('cpu,Big one,1,,USD'), 'flavor "Big one" is not a Kubernetes name'],
  [withPrices(...Array<string>(LIMITS.sheetRows + 1).fill('cpu,,1,,USD')), 'has more than 1,000 rows'],
])('refuses the price list %#, and names the cause', (content, cause) => {
  expect(refusal(() => pricesIn(content))).toContain(cause);
});

it.each([
  [',,5,EUR,,', 'Name a queue or a namespace'],
  ['a,,10.000,EUR,,', 'is ambiguous'],
  ['a,,5,,cpu,', 'unit is empty'],
  ['a,,5,hours,,', 'resource is empty'],
  ['a,,€5,hours,cpu,', 'is not in hours'],
  ['a,,5,hours,memory,', 'has no size'],
  ['a,,5,EUR,cpu,', 'is for a budget in hours'],
  ['a,,5,USD,,', "is not the price list's EUR"],
  ['a,,5,EUR,,north', 'is not served. Leave it empty, or type East or west'],
  ['a,,5,EUR,,\nA,,6,EUR,,', 'row 3: queue "A" has the same kind of budget in row 2'],
])('refuses the budget %j, and names the cause', (row, cause) => {
  expect(refusal(() => budgetsIn(`${BUDGETS.split('\n')[0]}\n${row}`))).toContain(cause);
});

it('refuses money without prices', () => {
  expect(refusal(() => budgetsIn(BUDGETS, null))).toContain('needs prices. Give --prices');
});

it('refuses a file that is missing, a folder or too large', () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'sluice-sheets-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, 'large'), Buffer.alloc(LIMITS.sheetBytes + 1));
  expect(
    ['none', '.', 'large'].map((name) =>
      refusal(() => readRegularFile('--prices', path.join(folder, name), LIMITS.sheetBytes)),
    ),
  ).toEqual(
    ['does not exist', 'is not a file', 'is larger than 256 KiB'].map((cause) =>
      expect.stringContaining(cause),
    ),
  );
});
