// A draft is some objects as they are and as they are wanted. A change, an undo, a new queue and a diff each make one.

import type { Viewer } from '@/lib/auth/viewer';
import type { SchedulerSource } from '@/lib/cluster/source';
import { unless } from '@/lib/kube/errors';
import type { KubeObject } from '@/lib/kube/types';
import { Problem } from '@/lib/model/common/problem';
import { closest, didYouMean } from '@/lib/model/common/suggest';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { Difference, Place } from '@/lib/model/quota/terms';
import { keyOfPlace } from '@/lib/model/quota/vocabulary';
import type { QuotaAction } from '@/lib/model/vocabulary';
import type { Cautions, Edit, Editable, QuotaEditor } from '@/lib/schedulers/editor';
import { sourceFor, type ViewerContext } from '@/lib/viewer/context';

export interface Asker {
  context: ViewerContext;
  viewer: Viewer;
  via: string;
}

export interface Draft extends Cautions {
  action: QuotaAction;
  source: SchedulerSource;
  edits: Edit[];
  until?: string | undefined;
  /** What an undo leaves as it is, and why. */
  left?: string[];
}

/** Quota is shared, so a preview names other teams' queues. */
export function checkSeesQuota({ access }: ViewerContext, source: SchedulerSource): void {
  if (!access.listsQueue(source, { namespace: undefined }))
    throw new Problem('forbidden', `You lack list on ${source.watches.queueFamily(false)?.plural}.`);
}

/** The one scheduler that all these ids belong to. */
export function sourceOfAll(context: ViewerContext, ids: string[]): SchedulerSource {
  const sources = ids.map((id) => {
    const source = context.cluster.sources.find(({ driver }) => driver.editor.editable(id));
    if (source) return source;
    sourceFor(context.cluster, id);
    throw new Problem('unavailable', `${id} has no quota that Sluice edits. Name the queue above it.`);
  });
  const [source] = sources;
  if (!source) throw new Problem('badRequest', 'The request names no change.');
  if (sources.some((other) => other !== source))
    throw new Problem('badRequest', 'One change cannot cover the queues of two schedulers.');
  checkSeesQuota(context, source);
  return source;
}

/** From the API server and not the watch, so that a patch is made against the whole and latest spec. */
export function fetchObject({ viewer, context }: Asker, one: Editable): Promise<KubeObject | undefined> {
  return unless(viewer.clientFor(context.cluster).get(one.resource, one), 'notFound');
}

/** An edit that changes nothing yet. */
export async function startEdit(
  asker: Asker,
  { editor }: SchedulerSource['driver'],
  id: string,
): Promise<Edit> {
  const editable = editor.editable(id) as Editable;
  const before = await fetchObject(asker, editable);
  const after = before ?? editor.implied?.(id);
  if (after) return { ...editable, before, after };
  const near = closest(editable.name, editor.choices().queues, queueLabel);
  throw new Problem(
    'notFound',
    [`There is no ${editable.kind} ${editable.name}.`, ...didYouMean(near, 3)].join(' '),
  );
}

export function placeOf({ field, flavor, resource }: Place): Place {
  return { field, ...(flavor && { flavor }), ...(resource && { resource }) };
}

export function differencesOf(
  editor: QuotaEditor,
  { id, before, after }: Pick<Edit, 'id' | 'before' | 'after'>,
): Difference[] {
  const found = new Map<string, Difference>();
  for (const term of editor.termsOf(before ?? { ...after, spec: {} }))
    found.set(keyOfPlace(term), { queue: id, ...placeOf(term), from: term.value, to: null });
  for (const term of editor.termsOf(after)) {
    const from = found.get(keyOfPlace(term))?.from ?? null;
    found.set(keyOfPlace(term), { queue: id, ...placeOf(term), from, to: term.value });
  }
  return [...found.values()].filter(({ from, to }) => from !== to);
}
