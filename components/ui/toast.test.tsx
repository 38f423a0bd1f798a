import { fireEvent, render, screen } from '@testing-library/react';
import { expect, it } from 'vitest';
import { Toast, ToastProvider, type ToastStatus, useShowToast } from './toast';

function Shower({ statuses }: { statuses: ToastStatus[] }) {
  const show = useShowToast();
  const showAll = () =>
    statuses.forEach((status, at) => show(<Toast status={status} title={`Toast ${at}`} />));
  return <button onClick={showAll}>Show</button>;
}

it('shows the newest toasts, and counts the earlier ones and their failures', () => {
  render(
    <ToastProvider>
      <Shower statuses={['failed', 'working', 'working', 'working', 'failed']} />
    </ToastProvider>,
  );
  const inSight = () =>
    screen
      .getAllByText(/^Toast/)
      .flatMap((title) => (title.closest('[class*=sr-only]') ? [] : title.textContent));
  fireEvent.click(screen.getByText('Show'));
  expect(inSight()).toEqual(['Toast 2', 'Toast 3', 'Toast 4']);
  fireEvent.click(screen.getByRole('button', { name: /2 earlier\s*1 failed/ }));
  expect(inSight()).toHaveLength(5);
});
