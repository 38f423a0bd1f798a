import { render, screen } from '@testing-library/react';
import { expect, it } from 'vitest';
import { OnWorker } from './on-worker';

const running = { phase: 'running' as const, worker: 'east', offeredTo: [], message: '' };

it("links to the same tab of the worker's copy", () => {
  render(<OnWorker tab="logs" placement={running} copies={[{ cluster: 'gke-east', uid: 'copy' }]} />);
  expect(screen.getByRole('heading').textContent).toBe('Its logs are on the worker east');
  expect(screen.getByRole('link').getAttribute('href')).toBe('/workloads/copy?cluster=gke-east&tab=logs');
});

it('says what to do where the worker is not shown', () => {
  const { container } = render(<OnWorker tab="pods" placement={running} copies={undefined} />);
  expect(screen.queryByRole('link')).toBeNull();
  expect(container.textContent).toContain('Use kubectl on the worker');
});
