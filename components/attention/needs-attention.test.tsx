import { screen } from '@testing-library/react';
import { expect, it } from 'vitest';
import { renderPage } from '@/test/support/pages';
import { NeedsAttention } from './needs-attention';

it('leads from a concern that has no queue to its own page', () => {
  const concern = {
    title: 'Ledger failing',
    message: 'The disk is full.',
    cluster: 'c',
    queue: '',
    link: '/usage',
  };
  renderPage(
    <NeedsAttention concerns={[{ ...concern, code: 'ledgerFailing' }]} total={1} complete />,
    '/',
    {},
  );
  const link = screen.getByRole('link', { name: 'Ledger failing The disk is full.' });
  expect(link.getAttribute('href')).toBe('/usage');
});
