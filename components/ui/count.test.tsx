import { render } from '@testing-library/react';
import { expect, it } from 'vitest';
import { Count } from './count';

it.each([
  [null, 'Unknown'],
  [undefined, 'Unknown'],
  [0, '0'],
  [12500, '12,500'],
])('shows %s as %s', (value, text) => {
  expect(render(<Count value={value} />).container.textContent).toBe(text);
});
