import { fireEvent, render, screen, within } from '@testing-library/react';
import { expect, it } from 'vitest';
import type { Preemption, Preemptions } from '@/lib/model/ledger/preemptions';
import { renderPage } from '@/test/support/pages';
import { PreemptionNote } from './preemption-note';
import { PreemptionsPage } from './preemptions-page';

const [from, to] = ['2026-03-10T00:00:00Z', '2026-03-12T00:00:00Z'];
const job = (name: string, queue: string) => ({
  uid: name,
  name,
  queue,
  cluster: 'c',
  namespace: 'ml',
  kind: 'Job',
});

const byKueue: Preemption = {
  at: from,
  victim: job('sweep', 'clusterqueue:vision'),
  by: job('urgent', 'clusterqueue:serving'),
  reason: 'reclamation within the cohort',
  lostHours: 12,
  lost: { cpu: 96, 'nvidia.com/gpu': 12 },
};
const byVolcano = { ...byKueue, victim: job('etl', 'volcano:batch'), by: null, lostHours: null, lost: null };

function show(more: Partial<Preemptions> = {}) {
  const preemptions: Preemptions = {
    ...{
      resource: 'nvidia.com/gpu',
      resources: [],
      from,
      to,
      timeZone: 'UTC',
      gaps: [],
      total: 2,
      lostHours: 12,
    },
    preemptions: [byKueue, byVolcano],
    pairs: [
      { victim: 'clusterqueue:vision', by: 'clusterqueue:serving', count: 1, lostHours: 12 },
      { victim: 'volcano:batch', by: null, count: 1, lostHours: 0 },
    ],
    notices: [{ code: 'preemptorUnnamed', message: 'Volcano does not say.' }],
    ...more,
  };
  renderPage(<PreemptionsPage />, '/preemptions', { preemptions });
}

async function listed() {
  const rows = within(await screen.findByRole('table', { name: 'Preemptions' })).getAllByRole('row');
  return rows.slice(1).map(({ textContent }) => textContent);
}

it('lists who displaced whom, and narrows the list to a pair of queues', async () => {
  show();
  expect(await listed()).toEqual([
    expect.stringMatching(/sweep.*queue vision.*urgent.*queue serving.*Reclamation within the cohort12$/),
    expect.stringMatching(/etl.*A job that the scheduler does not name.*Unknown$/),
  ]);
  expect(document.body.textContent).toContain('Volcano does not say.');
  fireEvent.click(screen.getByRole('link', { name: '0 (1)' }));
  expect(await listed()).toEqual([expect.stringContaining('etl')]);
  expect(new URLSearchParams(location.search).get('victim')).toBe('volcano:batch');
});

it.each<[Partial<Preemptions>, string]>([
  [{}, 'Nothing was preempted in this period'],
  [{ gaps: [{ from, to }] }, 'No preemption is recorded'],
  [{ notices: [{ code: 'preemptionsUnread', message: 'Forbidden.' }] }, 'No preemption is recorded'],
])('claims that nothing was preempted only where it would know: %j', async (more, title) => {
  show({ total: 0, preemptions: [], pairs: [], ...more });
  expect((await screen.findByRole('heading', { level: 2 })).textContent).toBe(title);
});

it.each<[Preemption, string]>([
  [byKueue, 'for ml/urgent in queue serving, due to reclamation within the cohort. It lost 12 GPU-hours.'],
  [{ ...byKueue, by: {} }, 'for a job that you may not see, due to'],
  [{ ...byKueue, by: { uid: 'x', grantedBy: 'clusterqueue:a' } }, 'a job that was not recorded, in queue a,'],
  [byVolcano, 'does not name, due to reclamation within the cohort. What it lost is not known'],
])('tells the victim what is known of its preemptor: case %#', (preemption, text) => {
  expect(render(<PreemptionNote preemptions={[preemption]} />).container.textContent).toContain(text);
});
