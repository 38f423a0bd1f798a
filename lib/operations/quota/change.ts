import { hasRight } from '@/lib/kube/access';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import { listed } from '@/lib/model/common/words';
import type { QuotaOffer, QuotaRequest } from '@/lib/model/quota/change';
import type { Term } from '@/lib/model/quota/terms';
import { isFigure, resourceInWords, valueInWords } from '@/lib/model/quota/vocabulary';
import type { Edit, QuotaEditor } from '@/lib/schedulers/editor';
import { type Asker, differencesOf, type Draft, sourceOfAll, startEdit } from './draft';
import { RequestReader } from './requested';
import { retime, type Timing } from './timed';

/** Sluice's own account puts a timed change back, so that is checked before anything is promised. */
async function timingOf(
  { context: { cluster }, viewer }: Asker,
  edits: Edit[],
  { until, reason }: QuotaRequest,
): Promise<Timing | undefined> {
  if (!until) return undefined;
  if (Date.parse(until) <= cluster.clock.now())
    throw new Problem('badRequest', 'until: it has already passed.');
  for (const { group, plural } of new Map(
    edits.map(({ resource }) => [resource.plural, resource]),
  ).values()) {
    if (await hasRight(cluster.client, { verb: 'patch', group, resource: plural })) continue;
    throw new Problem(
      'unavailable',
      `Timed changes are off: Sluice's own account lacks patch on ${plural}, so it could not put them back. Set the chart's quota.timedChanges.`,
    );
  }
  return {
    until: new Date(until).toISOString(),
    by: await viewer.nameIn(cluster),
    reason: reason || undefined,
  };
}

/** A flavor or resource that the queue did not have is more often a slip than meant. */
export function additionsOf(editor: QuotaEditor, reader: RequestReader, edit: Edit): QuotaOffer[] {
  const added = differencesOf(editor, edit).filter(({ field, from }) => isFigure(field) && from === null);
  const doubts = [...new Set(added.flatMap(({ resource = '' }) => reader.doubtAbout(resource) ?? []))];
  const lines = added
    .filter(({ field }) => field === 'nominal' && edit.before)
    .map((one) => `${valueInWords(one, one.to)} ${resourceInWords(one)}`);
  const sentences = [
    ...(lines.length > 0 ? [`${edit.name} would get new quota: ${listed(lines, 6)}.`] : []),
    ...doubts,
  ];
  return sentences.length > 0 ? [{ consent: 'newQuota', label: sentences.join(' ') }] : [];
}

export async function draftChange(asker: Asker, request: QuotaRequest): Promise<Draft> {
  const [changes, moves] = [request.changes ?? [], request.moves ?? []];
  const ids = [
    ...new Set([...changes.map(({ queue }) => queue), ...moves.flatMap(({ from, to }) => [from, to])]),
  ];
  if (ids.length > LIMITS.quotaQueues)
    throw new Problem('badRequest', `One change may cover at most ${LIMITS.quotaQueues} queues.`);
  const source = sourceOfAll(asker.context, ids);
  const { editor } = source.driver;
  const edits = await Promise.all(ids.map((id) => startEdit(asker, source.driver, id)));
  const editOf = (id: string): Edit => edits[ids.indexOf(id)] as Edit;
  const reader = new RequestReader(editor, Object.keys(asker.context.cluster.nodes.hardware?.total ?? {}));
  const named = new Map<Edit, Term[]>(edits.map((edit) => [edit, []]));
  const set = (edit: Edit, terms: Term[]): void => {
    named.get(edit)?.push(...terms);
    edit.after = editor.withTerms(edit.before ?? edit.after, named.get(edit) ?? []);
  };
  for (const { queue, ...asked } of changes) {
    const terms = reader.termsOf(editOf(queue), asked);
    if (terms.length === 0) throw new Problem('badRequest', `The change of ${queue} sets nothing.`);
    set(editOf(queue), terms);
  }
  for (const move of moves) {
    const [given, taken] = reader.termsOfMove(editOf(move.from), editOf(move.to), move);
    set(editOf(move.from), given);
    set(editOf(move.to), taken);
  }
  const timing = await timingOf(asker, edits, request);
  const warnings = edits.flatMap((edit) => retime(editor, edit, named.get(edit) ?? [], timing));
  const offers = edits.flatMap((edit) => additionsOf(editor, reader, edit));
  return { action: 'changeQuota', source, edits, until: timing?.until, warnings, offers };
}
