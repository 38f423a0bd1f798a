import { render } from '@testing-library/react';
import { expect, it } from 'vitest';
import type { QueueList } from '@/lib/model/queues/queue';
import { type Counts, noCounts } from '@/lib/model/vocabulary';
import { Totals } from './totals';

/** One source for each entry, which is null where its work cannot be read. */
function shown(...gpus: (Partial<Counts> | null)[]) {
  const sources = gpus.map((_, at) => ({
    cluster: 'c',
    scheduler: `s${at}`,
    title: `S${at}`,
    status: 'live',
  }));
  const totals = gpus.map((part, at) => ({
    ...sources[at],
    counts: part && { ...noCounts(), pending: 3 },
    gpus: part && { ...noCounts(), ...part },
  }));
  const list = { queues: [{ state: 'held' }], sources, totals } as unknown as QueueList;
  return render(<Totals list={list} />).container.textContent.replaceAll('\u00a0', ' ');
}

it('adds up the GPUs of both schedulers', () => {
  expect(shown({ admitted: 48, pending: 16 }, { admitted: 8, reserved: 2 })).toContain(
    'GPUs admitted5616 more pending · 2 more reserved',
  );
});

it('names the scheduler whose GPUs it cannot count', () => {
  expect(shown({ admitted: 48 }, null)).toContain('GPUs admitted48Without S1');
});

it('has no GPU total where there are no GPUs', () => expect(shown({})).not.toContain('GPU'));

it('does not say why pending work waits, since its queue may be held', () => {
  expect(shown({})).toContain('Pending3Not yet admitted');
});
