import type { MessagePort, Worker } from 'node:worker_threads';
import { type Endpoint, transferHandlers } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { Problem, type ProblemCode } from '@/lib/model/common/problem';

interface Thrown {
  message: string;
  problem: ProblemCode | undefined;
}

function describe(error: unknown): string {
  // A host with several addresses fails with one error for each, and no message of its own.
  if (error instanceof AggregateError) return describe(error.errors[0]);
  return error instanceof Error ? error.message || error.name : String(error);
}

// Comlink keeps only an error's name and message, and a Problem needs its code.
const thrown = transferHandlers.get('throw');
transferHandlers.set('throw', {
  canHandle: (value): value is { value: unknown } => thrown?.canHandle(value) ?? false,
  serialize: ({ value }: { value: unknown }) => [
    { message: describe(value), problem: value instanceof Problem ? value.code : undefined },
    [],
  ],
  deserialize({ message, problem }: Thrown) {
    throw problem ? new Problem(problem, message) : new Error(message);
  },
});

export function endpointOf(port: MessagePort | Worker): Endpoint {
  return nodeEndpoint(port as never);
}
