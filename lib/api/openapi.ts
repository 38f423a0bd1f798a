import { z } from 'zod';
import { problemSchema } from '@/lib/model/actions/batch';
import { VERSION } from '@/lib/model/common/version';
import { capitalize } from '@/lib/model/common/words';
import type { Route } from './route';

interface JsonSchema {
  properties?: Record<string, { description?: string }>;
  required?: string[];
}

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, {
    io,
    // Later releases add fields to responses, so the schema must allow unknown ones.
    override: ({ jsonSchema: part }) => {
      if (io === 'output' && part.additionalProperties === false) delete part.additionalProperties;
    },
  });
  return rest as JsonSchema;
}

function parametersOf({ path, query }: Route): object[] {
  const inPath = /\{(\w+)\}/.exec(path)?.[1];
  const { properties = {}, required = [] } = query ? jsonSchema(query, 'input') : {};
  return [
    ...(inPath ? [{ name: inPath, in: 'path', required: true, schema: { type: 'string' } }] : []),
    ...Object.entries(properties)
      .filter(([name]) => name !== inPath)
      .map(([name, { description, ...schema }]) => ({
        name,
        in: 'query',
        required: required.includes(name),
        description,
        schema,
      })),
  ];
}

/** `getQueuesByIdEvents`. Generated clients name their methods after it, so it follows from the route alone. */
function operationId({ method, path }: Route): string {
  const words = path.replace('/api/v1', '').replaceAll('{', 'by-').split(/\W+/);
  return method.toLowerCase() + words.map(capitalize).join('');
}

function contentOf({ answer, streams = {} }: Route): object {
  const text = { schema: { type: 'string' } };
  // OpenAPI has `itemSchema` only from 3.2, which few tools read.
  const streamed = Object.entries(streams).map(([type, item]) => [
    type,
    { ...text, 'x-itemSchema': jsonSchema(item, 'output') },
  ]);
  return {
    ...(typeof answer === 'string'
      ? { [answer]: text }
      : { 'application/json': { schema: jsonSchema(answer, 'output') } }),
    ...Object.fromEntries(streamed),
  };
}

function operationOf(route: Route): object {
  const { summary, body, mayAccept, redirects, open } = route;
  const content = contentOf(route);
  return {
    operationId: operationId(route),
    summary,
    parameters: parametersOf(route),
    requestBody: body && {
      required: true,
      content: { 'application/json': { schema: jsonSchema(body, 'input') } },
    },
    security: open ? [] : undefined,
    responses: {
      ...(redirects
        ? { 303: { description: 'Where to go next', headers: { Location: { schema: { type: 'string' } } } } }
        : { 200: { description: 'The answer', content } }),
      202: mayAccept ? { description: 'Asked for, and not yet seen', content } : undefined,
      default: {
        description: 'A problem',
        content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
      },
    },
  };
}

/** Made from the schemas that validate requests, so the two cannot drift apart. */
export function openApiDocument(routes: readonly Route[]): object {
  const paths: Record<string, object> = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(route) };
  return {
    openapi: '3.1.0',
    info: { title: 'Sluice', version: VERSION, license: { name: 'Apache-2.0', identifier: 'Apache-2.0' } },
    // Relative to the document, so that it holds under a URL prefix.
    servers: [{ url: '../..' }],
    paths,
    security: [{}, { bearer: [] }],
    components: {
      schemas: { Problem: jsonSchema(problemSchema, 'output') },
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
    },
  };
}
