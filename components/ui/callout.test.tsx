import { render, screen } from '@testing-library/react';
import { expect, it } from 'vitest';
import { Problem } from '@/lib/model/common/problem';
import { ProblemCallout } from './callout';

it("announces a failure in the cluster's words, as text, with the steps that were done", () => {
  const problem = new Problem('noEffect', '<b>denied</b>', { steps: ['Close the queue'] }).toDocument();
  render(<ProblemCallout title="Could not drain" problem={problem} />);
  expect(screen.getByRole('alert').textContent).toContain('Could not drain: <b>denied</b>');
  expect(screen.getByRole('listitem').textContent).toBe('Close the queue');
});

it('lists no steps where none was done', () => {
  render(<ProblemCallout title="Could not drain" problem={new Problem('forbidden', 'No.').toDocument()} />);
  expect(screen.queryByText('Already done')).toBeNull();
});
