import { describe, expect, it } from 'vitest';
import { breakingChanges } from './compare';
import { readHelp } from './help';
import { formatListing, type Listing, parseListing } from './listing';
import { listRoutes } from './openapi';
import type { Schema } from './schema';

/** Through the file format, as a pin goes. */
const compare = (released: Listing, today: Listing) =>
  breakingChanges(parseListing(formatListing(released)), today);

const text = { type: 'string' };
const object = (properties: Record<string, Schema | undefined>, required: string[] = []): Schema =>
  JSON.parse(JSON.stringify({ type: 'object', properties, required }));

describe('a route', () => {
  const FIELDS = {
    action: { type: 'string', enum: ['hold', 'open'] },
    reason: { type: ['string', 'null'], maxLength: 100 },
    queues: { type: 'array', items: object({ id: text }) },
  };
  const RELEASED = object(FIELDS, ['action']);
  const changed = (fields: Record<string, Schema | undefined>, required = ['action']) =>
    object({ ...FIELDS, ...fields }, required);

  function routes({
    path = '/stops',
    parameter = 'cluster',
    body = RELEASED,
    answer = RELEASED,
    shared = {},
  } = {}) {
    const content = (schema: Schema) => ({ content: { 'application/json': { schema } } });
    const parameters = [{ name: parameter, in: 'query', schema: text }];
    const document = {
      paths: {
        [path]: { post: { parameters, requestBody: content(body), responses: { 200: content(answer) } } },
      },
      shared,
    };
    return listRoutes(document);
  }

  it.each<[string, Schema]>([
    ['nothing', RELEASED],
    ['a new field', changed({ until: text })],
    ['a new value', changed({ action: { type: 'string', enum: ['hold', 'open', 'drain'] } })],
    ['a new object with a required field', changed({ selector: object({ kind: text }, ['kind']) })],
    ['a wider bound', changed({ reason: { type: ['string', 'null'], maxLength: 200 } })],
    [
      'a union spelt otherwise',
      changed({ reason: { oneOf: [{ ...text, maxLength: 100 }, { type: 'null' }] } }),
    ],
  ])('passes with %s', (_, schema) => {
    expect(compare(routes(), routes({ body: schema, answer: schema }))).toEqual([]);
  });

  it('passes when its schemas move behind a $ref', () => {
    const reference = { $ref: '#/shared/Stop' };
    expect(
      compare(routes(), routes({ body: reference, answer: reference, shared: { Stop: RELEASED } })),
    ).toEqual([]);
  });

  it.each<[string, Schema, string?, string?]>([
    ['a removed field', changed({ queues: undefined }), 'body.queues is gone', 'body.queues is gone'],
    [
      'a renamed field',
      changed({ queues: { type: 'array', items: object({ name: text }) } }),
      'body.queues[].id is gone',
      'body.queues[].id is gone',
    ],
    [
      'a removed value',
      changed({ action: { const: 'hold' } }),
      'body.action lost values=open',
      'body.action lost values=open',
    ],
    ['a narrower type', changed({ reason: { ...text, maxLength: 100 } }), 'body.reason no longer takes null'],
    [
      'a narrower bound',
      changed({ reason: { ...FIELDS.reason, maxLength: 50 } }),
      'body.reason narrowed maxLength=100 to 50',
    ],
    [
      'a new pattern',
      changed({ reason: { ...FIELDS.reason, pattern: '^a' } }),
      'body.reason is now limited by pattern=^a',
    ],
    ['a field made required', changed({}, ['action', 'reason']), 'body.reason is now required'],
    ['a new required field', changed({ until: text }, ['action', 'until']), 'body.until is new and required'],
    ['a field made optional', changed({}, []), undefined, 'body.action lost required'],
    [
      'a wider type',
      changed({ action: { anyOf: [FIELDS.action, { type: 'null' }] } }),
      undefined,
      'body.action can now be null',
    ],
  ])('fails with %s, on the side that it hurts', (_, schema, inRequest, inAnswer) => {
    expect(compare(routes(), routes({ body: schema }))).toEqual(
      inRequest ? [`/stops POST request: ${inRequest}`] : [],
    );
    expect(compare(routes(), routes({ answer: schema }))).toEqual(
      inAnswer ? [`/stops POST answer: ${inAnswer}`] : [],
    );
  });

  it('fails when it or a parameter is renamed, and passes beside a new one', () => {
    expect(compare(routes(), routes({ path: '/pauses' }))).toEqual([
      '/stops POST answer: is gone',
      '/stops POST request: is gone',
    ]);
    expect(compare(routes(), routes({ parameter: 'context' }))).toEqual([
      '/stops POST request: query:cluster is gone',
    ]);
    expect(compare(routes(), { ...routes({ path: '/pauses' }), ...routes() })).toEqual([]);
  });
});

describe('a command', () => {
  const HELP = `Usage: sluice list|ls [options] [queue...]

Options:
  -o, --output <format>  how to print it (choices: "json",
                         "yaml", default: "json", env: SLUICE_OUTPUT)
  --all                  every queue
`;

  it.each<[string, string, string?]>([
    ['every queue', 'all of them\n  --wide                 more columns'],
    ['"yaml"', '"yaml", "name"'],
    ['[queue...]', '[name...]'],
    ['--all ', '--every', '--all is gone'],
    ['-o, ', '', '--output lost short=-o'],
    ['--all ', '--all <kind>', '--all lost takes=nothing'],
    ['"yaml", ', '', '--output lost values=yaml'],
    ['default: "json"', 'default: "yaml"', '--output lost default="json"'],
    ['SLUICE_OUTPUT', 'SLUICE_FORMAT', '--output lost env=SLUICE_OUTPUT'],
    ['|ls', '', 'names lost any=ls'],
    ['[queue...]', '<queue...>', 'argument:1 is now required'],
    ['[queue...]', '[queue]', 'argument:1 lost repeats'],
  ])('with %j changed to %j', (from, to, fault) => {
    const today = { list: readHelp(HELP.replace(from, to)) };
    expect(compare({ list: readHelp(HELP) }, today)).toEqual(fault ? [`list: ${fault}`] : []);
  });
});
