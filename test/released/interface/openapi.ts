import { ANSWER } from './compare';
import type { Listing, Section } from './listing';
import { flatten, flattenEvents, resolve, type Schema } from './schema';

type Content = Record<string, { schema?: Schema; 'x-itemSchema'?: Schema }>;

interface Operation {
  operationId?: string;
  security?: object[];
  parameters?: {
    $ref?: string;
    name: string;
    in: string;
    required?: boolean;
    description?: string;
    schema: Schema;
  }[];
  requestBody?: { $ref?: string; required?: boolean; content: Content };
  responses: Record<string, { $ref?: string; content?: Content; headers?: object }>;
}

export interface OpenApi {
  paths: Record<string, Record<string, Operation>>;
}

const METHODS = ['get', 'put', 'post', 'delete', 'patch'];
const PROBLEM = 'application/problem+json';

const mediaTypes = (content: Content = {}) => Object.keys(content).map((type) => type.split(';')[0]!);

function requestOf({ operationId, security, parameters = [], requestBody }: Operation, document: object) {
  const section: Section = {
    operation: { id: [operationId ?? ''], ...(security?.length === 0 && { public: [] }) },
  };
  for (const parameter of parameters) {
    const { name, in: place, required, schema } = resolve(parameter, document);
    Object.assign(section, flatten(`${place}:${name}`, [schema], { document, isInput: true, required }));
  }
  if (!requestBody) return section;
  const { required, content } = resolve(requestBody, document);
  const schema = content['application/json']?.schema;
  return { ...section, ...flatten('body', schema ? [schema] : [], { document, isInput: true, required }) };
}

/** All routes, with what each takes and gives. Every route's problems are listed together. */
export function listRoutes(document: OpenApi): Listing {
  const listing: Listing = {};
  const problems: Schema[] = [];
  const output = { document, isInput: false };
  for (const [path, methods] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      if (!METHODS.includes(method)) continue;
      const answer: Section = {};
      const bodies: Schema[] = [];
      const lines: Schema[] = [];
      for (const [status, response] of Object.entries(operation.responses)) {
        const { content = {}, headers } = resolve(response, document);
        answer[`status:${status}`] = {
          media: mediaTypes(content),
          ...(headers && { headers: Object.keys(headers) }),
        };
        for (const [type, { schema, 'x-itemSchema': item }] of Object.entries(content)) {
          if (item && type === 'text/event-stream')
            listing[`stream event${ANSWER}`] = flattenEvents(item, document);
          else if (item) lines.push(item);
          else if (schema && type === PROBLEM) problems.push(schema);
          else if (schema && type === 'application/json') bodies.push(schema);
        }
      }
      const route = `${path} ${method.toUpperCase()}`;
      listing[`${route} request`] = requestOf(operation, document);
      listing[route + ANSWER] = {
        ...answer,
        ...flatten('body', bodies, output),
        ...flatten('line', lines, output),
      };
    }
  }
  return { ...listing, [`problem${ANSWER}`]: flatten('body', problems, output) };
}
