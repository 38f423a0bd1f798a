import { render, screen } from '@testing-library/react';
import { expect, it } from 'vitest';
import type { EffectSummary } from '@/lib/model/actions/action';
import { ImpactList } from './impact-list';

function summary(count: number, named: number): EffectSummary {
  const job = { kind: 'Deployment', namespace: 'web', name: 'chat', service: true, workload: 'uid' };
  return {
    count,
    sample: [],
    jobs: [{ ...job, count: named, requests: { cpu: named } }],
    namespaces: { web: count },
    requests: { cpu: count },
  };
}

it('names a service once, with its replicas', () => {
  render(<ImpactList open impact={{ evicted: summary(4, 4) }} />);
  expect(screen.getByRole('listitem').textContent).toContain('web/chat Deployment, 4 replicas');
});

it('counts the work that it does not name', () => {
  render(<ImpactList open impact={{ evicted: summary(30, 4) }} />);
  expect(screen.getAllByRole('listitem').at(-1)?.textContent).toContain('With 26 more');
});

it('puts the worst effect first, and leaves out those that do not occur', () => {
  const impact = { keepsRunning: summary(2, 2), frozen: summary(0, 0), cancelled: summary(7, 7) };
  const { container } = render(<ImpactList impact={impact} />);
  const counts = [...container.querySelectorAll('summary')].map(({ textContent }) => parseInt(textContent));
  expect(counts).toEqual([7, 2]);
});
