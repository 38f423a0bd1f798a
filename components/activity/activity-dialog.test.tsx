import { render } from '@testing-library/react';
import { expect, it } from 'vitest';
import type { ActivityRow } from '@/lib/model/actions/activity';
import { actionRecord } from '@/test/support/records';
import { ActivityDialog } from './activity-dialog';

function textOf(fields: Partial<ActivityRow>) {
  const row = { ...actionRecord('record', {}), cluster: 'east', ...fields };
  return render(<ActivityDialog row={row} stored={false} onClose={() => {}} />).baseElement.textContent;
}

it('says how an action changed its queue', () => {
  const text = textOf({ action: 'hold', queue: 'clusterqueue:gpu', after: { closed: false, stop: 'hold' } });
  expect(text).toContain('Hold gpu');
  expect(text).toContain('From open to hold');
});

it('says how far an action on workloads got, and which failed', () => {
  const failures = [{ code: 'forbidden', message: 'You lack delete on jobs.', count: 1, sample: ['web/a'] }];
  const text = textOf({
    action: 'cancel',
    queue: '',
    phase: 'interrupted',
    steps: ['2 done, 1 failed'],
    workloads: { summary: 'Cancel 9 workloads', total: 9 },
    progress: { done: 2, unconfirmed: 0, skipped: 0, failed: 1, skips: [], failures },
  });
  expect(text).toMatch(
    /Cancel 9 workloads.*2 done, 1 failed.*web\/a: You lack delete on jobs\..*Interrupted/,
  );
  expect(text).not.toContain('From open');
});
