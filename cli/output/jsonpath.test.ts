import { expect, it } from 'vitest';
import { customCells, fill, parseColumns, parseTemplate } from './jsonpath';

const workloads = [
  { name: 'a', state: 'pending', requests: { 'nvidia.com/gpu': 8 } },
  { name: 'b\u001b[2J', state: 'admitted', requests: {} },
];

it.each([
  ['{.workloads[*].state}', 'pending admitted'],
  ['first: {.workloads[0].requests.nvidia\\.com/gpu}', 'first: 8'],
  ['{.workloads[?(@.state=="pending")].name}', 'a'],
  ['{range .workloads[*]}{.name}{"\\t}"}{.missing}{"\\n"}{end}', 'a\t}\nb [2J\t}\n'],
])('fills %s as kubectl does', (template, text) => {
  expect(fill(parseTemplate(template), { workloads })).toBe(text);
});

it.each(['{.name', '{range .a}', '{end}', '{name}', '{.a[0}'])('refuses %s', (template) => {
  expect(() => parseTemplate(template)).toThrow();
});

it('gives custom columns their cells', () => {
  const columns = parseColumns('STATE:.state,GPUS:{.requests.nvidia\\.com/gpu}');
  expect(workloads.map((one) => customCells(columns, one))).toEqual([
    ['pending', '8'],
    ['admitted', '<none>'],
  ]);
});
