import { render } from '@testing-library/react';
import type { ReactNode } from 'react';
import { expect, it } from 'vitest';
import { noCounts } from '@/lib/model/vocabulary';
import type { Workload } from '@/lib/model/workloads/workload';
import { Position, WhyCell } from './cells';
import { JobStateBadge } from './replicas';

const textOf = (node: ReactNode) => render(node).container.textContent;
const why = { code: 'quotaShort', message: 'Needs 1 cpu.' };

function replica(counts: object) {
  return { state: 'pending', why, replicas: { counts: { ...noCounts(), ...counts } } } as Workload;
}

it("marks a position that is an estimate, and not the scheduler's own", () => {
  const at = (positionEstimated: boolean) => ({ position: 3, positionEstimated }) as Workload;
  expect(textOf(<Position workload={at(true)} />)).toBe('≈about 3');
  expect(textOf(<Position workload={at(false)} />)).toBe('3');
});

it('does not call a service pending because one replica is', () => {
  const workload = replica({ admitted: 4, pending: 1 });
  expect(textOf(<JobStateBadge workload={workload} />)).toBe('4 of 5 admitted');
  expect(textOf(<WhyCell workload={workload} ofJob />)).toBe('1 replica pending. Needs 1 cpu.');
});

it('gives a service the state that all its replicas have', () => {
  const workload = replica({ pending: 5 });
  expect(textOf(<JobStateBadge workload={workload} />)).toBe('Pending');
  expect(textOf(<WhyCell workload={workload} ofJob />)).toBe('Needs 1 cpu.');
});
