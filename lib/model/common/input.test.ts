import fc from 'fast-check';
import { expect, it } from 'vitest';
import { actionRequestSchema } from '../actions/action';
import { batchRequestSchema } from '../actions/batch';
import { workActionRequestSchema } from '../actions/workload-action';
import { workloadQuerySchema } from '../workloads/workload';
import { parseInput, parseQuery } from './input';

function refusalOf(parse: () => unknown) {
  try {
    parse();
    return '';
  } catch (error) {
    return (error as Error).message;
  }
}

it.each([
  ['limit=1,5', 'limit: must be a number.'],
  ['limit=1.5', 'limit: must be a whole number.'],
  ['limit=5000&offset=-1', 'limit: must be at most 1,000; offset: must be at least 0.'],
  ['collapse=maybe', 'collapse: must be true or false, not "maybe".'],
  ['queueMissing=maybe', 'queueMissing: must be true or false, not "maybe".'],
  [`q=${'x'.repeat(201)}`, 'q: must have at most 200 characters.'],
  [
    'state=pending,running',
    'state: must be pending, reserved, admitted, suspended, succeeded or failed, not "running".',
  ],
])('says what is wrong with the query %s', (query, message) => {
  expect(refusalOf(() => parseQuery(workloadQuerySchema, new URLSearchParams(query)))).toBe(message);
});

it.each([
  [{ action: undefined }, 'action: is missing, and must be suspend, resume, prioritize, move or cancel.'],
  [{ priority: '1,5' }, 'priority: must be a number.'],
  [{ priority: 2 ** 31 }, 'priority: must be at most 2,147,483,647.'],
  [{ queue: ' ' }, 'queue: must not be empty.'],
  [{ workloads: ['a', 7] }, 'workloads[1]: must be text.'],
  [{ dryRun: 'yes' }, 'dryRun: must be true or false.'],
  [{ filter: { namespce: 'a' } }, 'filter: has no field "namespce".'],
  [{ filter: { namespace: 7 } }, 'filter.namespace: must be text or a list.'],
  [{ filter: { namespace: '' } }, 'filter.namespace: names nothing.'],
])('says what is wrong with the body %j', (fields, message) => {
  expect(refusalOf(() => parseInput(workActionRequestSchema, { action: 'cancel', ...fields }))).toBe(message);
});

it('names the fault within the form that a value comes nearest to', () => {
  const body = { action: 'hold', queues: ['a', { cluster: 'b' }] };
  expect(refusalOf(() => parseInput(batchRequestSchema, body))).toBe('queues[1]: id is missing.');
  expect(refusalOf(() => parseInput(batchRequestSchema, []))).toBe('The request must be an object.');
});

it.each([actionRequestSchema, batchRequestSchema, workActionRequestSchema, workloadQuerySchema])(
  "never answers in the library's words (%#)",
  (schema) => {
    const bodies = fc.dictionary(fc.constantFrom(...Object.keys(schema.shape)), fc.jsonValue());
    fc.assert(
      fc.property(bodies, (body) => {
        expect(refusalOf(() => parseInput<unknown>(schema, body))).not.toMatch(
          /Invalid|Too (big|small)|Unrecognized|expected|received|undefined/,
        );
      }),
      { seed: 1, numRuns: 300 },
    );
  },
);
