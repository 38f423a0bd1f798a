import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import { expect, it } from 'vitest';
import { Problem } from '@/lib/model/common/problem';
import type { Budget, Budgets } from '@/lib/model/ledger/budgets';
import type { Usage, UsageFigures, UsageRow } from '@/lib/model/ledger/usage';
import { type Answers, renderPage } from '@/test/support/pages';
import { UsagePage } from './usage-page';

const day = (date: number) => `2026-03-${String(date).padStart(2, '0')}T00:00:00.000Z`;

function figures(hours: number, more: Partial<UsageFigures> = {}): UsageFigures {
  const waitSeconds = { p50: 90, p90: 3600 };
  return { hours, borrowedHours: 0, lostHours: 0, jobs: 2, waitSeconds, daily: [0, hours], ...more };
}

const row = (key: string | null, hours: number): UsageRow => ({ key, ...figures(hours) });

function usage(more: Partial<Usage> = {}): Usage {
  return {
    ...{
      resource: 'nvidia.com/gpu',
      resources: ['nvidia.com/gpu'],
      from: day(10),
      to: day(12),
      timeZone: 'UTC',
    },
    ...{ gaps: [], by: 'queue', days: ['2026-03-10', '2026-03-11'] },
    rows: [row('clusterqueue:vision', 90), row('volcano:batch', 30)],
    total: figures(120, { borrowedHours: 20, quotaHours: 100 }),
    ...more,
  };
}

const earlier = (more: Partial<Usage> = {}) =>
  usage({ from: day(8), to: day(10), rows: [row('clusterqueue:vision', 60)], total: figures(60), ...more });

function show(report: Usage | Problem, before: Usage | Problem = earlier(), more: Answers = {}, search = '') {
  const answer = (query: URLSearchParams) => (query.has('daily') ? report : before);
  return renderPage(<UsagePage />, `/usage${search}`, { usage: answer, ...more });
}

const totals = async () => (await screen.findByRole('region', { name: 'Totals' })).textContent;
const address = () => Object.fromEntries(new URLSearchParams(location.search));

it('gives the totals, and compares them and each row with the period before', async () => {
  show(usage());
  await screen.findByText(/Changes are against 8\W+9 Mar 2026\./);
  expect(await totals()).toMatch(
    /GPU-hours held12020 borrowed · 2 jobs\+100% from 60Utilisation of quota120%/,
  );
  expect(screen.getByRole('row', { name: /vision/ }).textContent).toContain('90+50%');
  expect(screen.getByRole('row', { name: /batch/ }).textContent).toContain('30from 0');
});

it.each([
  [
    'the period before has a gap',
    usage(),
    earlier({ gaps: [{ from: day(8), to: day(9) }] }),
    /Not compared: 50%/,
  ],
  ['this period has one', usage({ gaps: [{ from: day(10), to: day(11) }] }), earlier(), /gaps in this one/],
  ['it cannot be read', usage(), new Problem('ledgerUnavailable', 'Locked.'), /period before: Locked/],
])('compares nothing, and says why, when %s', async (_, report, before, note) => {
  show(report, before);
  await screen.findByText(note);
  expect(await totals()).not.toContain('from');
  expect(screen.queryByRole('columnheader', { name: 'Change' })).toBeNull();
});

it("compares across a restart's gap, and names it", async () => {
  show(usage(), earlier({ gaps: [{ from: day(9), to: '2026-03-09T00:00:40Z' }] }));
  await screen.findByText(/of which 40s was not recorded/);
  expect(await totals()).toContain('+100%');
});

it('reads a day in a gap as not recorded, and never as zero', async () => {
  const rows = [{ key: '2026-03-10', ...figures(0, { jobs: 0, quotaHours: 50 }) }, row('2026-03-11', 120)];
  show(usage({ by: 'day', rows, gaps: [{ from: day(10), to: day(11) }] }));
  await screen.findByText('1d of this period was not recorded.');
  expect(screen.getByRole('row', { name: /10 Mar/ }).textContent).toContain('Not recorded–––––');
  const chart = screen.getByRole('slider', { name: 'Day' });
  fireEvent.change(chart, { target: { value: 0 } });
  expect(chart.getAttribute('aria-valuetext')).toMatch(/10 Mar · not recorded$/);
});

it('shows no figures for a period of which nothing is known', async () => {
  show(usage({ rows: [], total: figures(0, { jobs: 0 }), gaps: [{ from: day(10), to: day(12) }] }));
  await screen.findByRole('heading', { name: 'No use of GPU is recorded' });
  expect(screen.queryByRole('region', { name: 'Totals' })).toBeNull();
});

it("shows memory in GiB-hours, a tenant's scope and the demo's past", async () => {
  const total = figures(3 * 2 ** 30, { borrowedHours: null });
  show(usage({ resource: 'memory', total, namespaces: ['web'], generatedUntil: day(11) }));
  expect(await totals()).toContain('GiB-hours held3By 2 jobs');
  expect(document.body.textContent).toMatch(/Only the work in web,.*The demo made up all before 11 Mar/);
  expect(screen.queryByRole('columnheader', { name: 'Borrowed' })).toBeNull();
});

it('stacks the smallest rows as one, so that a day adds up', async () => {
  const rows = Array.from({ length: 20 }, (_, index) => row(`user-${index}`, 6));
  show(usage({ by: 'user', rows }));
  expect((await screen.findByRole('list', { name: 'Legend' })).textContent).toMatch(/user-6 613 others 78$/);
});

it.each([
  ['user', null, 'No user', { user: '(none)' }],
  ['label:team', 'ml', 'ml', { label: 'tier=1,team=ml' }],
  ['label:team', null, 'No team', { label: 'tier=1,!team' }],
  ['day', '2026-03-11', /11 Mar/, { from: '2026-03-11', to: '2026-03-12' }],
])('narrows a report by %s to the jobs of the row %s', async (by, key, name, filter) => {
  show(usage({ by, rows: [row(key, 5)] }), earlier(), {}, '?label=tier=1');
  fireEvent.click(await screen.findByRole('link', { name }));
  expect(address()).toEqual({ label: 'tier=1', ...filter, tab: 'jobs' });
});

it("narrows to a bar's row and day", async () => {
  show(usage(), earlier(), {}, '?period=7d');
  fireEvent.click(await screen.findByTitle('batch: 30 GPU-hours'));
  expect(address()).toEqual({ queue: 'volcano:batch', from: '2026-03-11', to: '2026-03-12', tab: 'jobs' });
});

it.each([
  ['From', '03/04/2026', /day or the month may come first/],
  ['Before', '2026-03-01', /must end after it starts/],
  ['Time zone', 'Mars/Base', /not a time zone/],
])('says what is wrong with %s typed as %s', (field, value, message) => {
  show(usage(), earlier(), {}, '?from=2026-03-10');
  fireEvent.change(screen.getByLabelText(field), { target: { value } });
  fireEvent.submit(screen.getByRole('form'));
  expect(screen.getByRole('alert').textContent).toMatch(message);
  expect(address()).toEqual({ from: '2026-03-10' });
});

it('says that there is no ledger, and offers nothing to filter', async () => {
  show(new Problem('ledgerOff', 'Set --database.'));
  await screen.findByRole('heading', { name: 'The past is not recorded' });
  expect(screen.queryByRole('search')).toBeNull();
});

it('shows a failing ledger as a failure', async () => {
  const ledger = { status: 'failing', message: 'The disk is full.', labelKeys: [] };
  show(new Problem('ledgerUnavailable', 'It is locked.'), earlier(), { ledger });
  expect((await screen.findByRole('alert')).textContent).toContain('Could not read the usage: It is locked.');
  await screen.findByText('The disk is full.');
  expect(screen.queryByRole('region', { name: 'Totals' })).toBeNull();
});

it('says that a starting ledger may be behind, and reads the report again once it has started', async () => {
  const ledger = { status: 'starting', labelKeys: [] };
  const report = () => usage(ledger.status === 'ok' ? {} : { total: figures(7) });
  renderPage(<UsagePage />, '/usage', { ledger, usage: report });
  await screen.findByText('The ledger is starting.');
  ledger.status = 'ok';
  await waitFor(async () => expect(await totals()).toContain('held120'));
});

it('gives each budget its pace, or says why it has none', async () => {
  const base = { amount: 1000, gaps: [], notices: [], used: 600, projected: null };
  const notices = [{ code: 'unknownQueue', message: 'There is no such queue.' }];
  const budgets: Budget[] = [
    { ...base, id: 'a', namespace: 'web', status: 'atRisk', projected: 1500, passesAt: day(21) },
    { ...base, id: 'b', queue: 'typo', status: 'unknown', used: null, notices },
    { ...base, id: 'c', queue: 'volcano:batch', status: 'ok', resource: 'nvidia.com/gpu' },
  ];
  const month: Budgets = {
    budgets,
    month: '2026-03',
    timeZone: 'UTC',
    from: day(1),
    to: day(31),
    currency: 'EUR',
  };
  show(usage(), earlier(), { budgets: month });
  const card = within(await screen.findByRole('region', { name: 'Budgets for March' }));
  expect(card.getAllByRole('listitem').map(({ textContent }) => textContent)).toEqual([
    'web namespaceAt risk€600 of €1,000. On pace for €1,500, over on 21 Mar.',
    'typo queueUnknownUnknown of €1,000. There is no such queue.',
    'batch queueWithin600 of 1,000 GPU-hours. Too little is recorded to tell the pace.',
  ]);
});
