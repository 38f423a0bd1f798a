import type { z } from 'zod';
import type { ClusterChanges } from '@/lib/cluster/cluster';
import type { ViewerContext } from '@/lib/viewer/context';
import type { LedgerContext } from './ledger/scope';
import type { LiveView, Send } from './live/live-view';

/**
 * Something that a viewer can read once or follow. Listed in catalog.ts, it gets its GET route, its entry in the
 * OpenAPI document, its name in the stream, and its types in the browser's `useView`.
 */
export interface View<Query = unknown, Answer extends object = object, Input = unknown> {
  /** The path of its GET route, if it has one. A `{parameter}` in it is the field of that name in `query`. */
  path?: string;
  summary: string;
  query: z.ZodType<Query, Input>;
  answer: z.ZodType<Answer>;
  /** Reads from memory, and only what the contexts let their viewer see. A pass over all work goes in slices. */
  read(contexts: ViewerContext[], query: NoInfer<Query>): NoInfer<Answer> | Promise<NoInfer<Answer>>;
  /** Answers a GET that asks for the past, which the stream cannot follow. Undefined for any other query. */
  readPast?(context: LedgerContext, query: NoInfer<Query>): Promise<NoInfer<Answer>> | undefined;
  /** Whether a change can alter the answer. By default, a change to any queue or its work can. */
  dependsOn?(changes: ClusterChanges, query: NoInfer<Query>, contexts: ViewerContext[]): boolean;
  /** For an answer that also changes with time alone. */
  refreshMs?: number;
  /** Fetches what the answer lacks, and resolves to whether it is worth reading again. A GET waits for it. */
  fetchMissing?(contexts: ViewerContext[], answer: NoInfer<Answer>): Promise<boolean>;
  /** Sends the updates itself. By default, each new answer is sent whole. */
  follow?(contexts: ViewerContext[], query: NoInfer<Query>, send: Send, compact: boolean): LiveView;
}

export function defineView<Query, Answer extends object, Input>(
  view: View<Query, Answer, Input>,
): View<Query, Answer, Input> {
  return view;
}
