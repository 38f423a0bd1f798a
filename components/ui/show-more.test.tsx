import { fireEvent, render, screen } from '@testing-library/react';
import { expect, it } from 'vitest';
import { ShowMore, useShowMore } from './show-more';

function List({ total }: { total: number }) {
  const more = useShowMore(10);
  return (
    <ul>
      {Array.from({ length: Math.min(total, more.limit) }, (_, at) => (
        <li key={at}>item</li>
      ))}
      <ShowMore {...more} total={total} />
    </ul>
  );
}

it('adds 50 at each press, and goes once all are shown', () => {
  render(<List total={70} />);
  const shown = [screen.getAllByText('item').length];
  for (let press = 0; press < 2; press++) {
    fireEvent.click(screen.getByRole('button', { name: 'Show more of 70' }));
    shown.push(screen.getAllByText('item').length);
  }
  expect(shown).toEqual([10, 60, 70]);
  expect(screen.queryByRole('button')).toBeNull();
});
