import { nodePools } from '@/lib/cluster/capacity';
import { LIST_NODES } from '@/lib/cluster/node-watch';
import { tidy } from '@/lib/model/common/quantity';
import type { Notice } from '@/lib/model/common/schemas';
import { listed, plural, sentence } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { QuotaAnswer } from '@/lib/model/quota/change';
import type { Difference } from '@/lib/model/quota/terms';
import {
  differenceInWords,
  keyOfPlace,
  QUOTA_EFFECTS,
  resourceInWords,
  valueInWords,
} from '@/lib/model/quota/vocabulary';
import { warnIf } from '@/lib/schedulers/shared/planning';
import type { ViewerContext } from '@/lib/viewer/context';
import { redactAffected } from '@/lib/viewer/redact';
import { summarize } from '../impact';
import { type Asker, differencesOf, type Draft } from './draft';
import { gitOpsOf } from './git-ops';
import { type Comparison, effectsOf } from './impact';
import { encodePlan } from './plan-token';
import { waitsOf } from './waits';

const MAX_BARS = 40;

/** For two changes of which one takes what the other gives. */
function moveInWords(changes: Difference[]): string | undefined {
  const growth = ({ from, to }: Difference): number =>
    from === null || to === null ? NaN : tidy(Number(to) - Number(from));
  const [giver, taker, ...others] = changes.toSorted((a, b) => growth(a) - growth(b));
  if (!giver?.resource || !taker || others.length > 0 || keyOfPlace(giver) !== keyOfPlace(taker))
    return undefined;
  if (growth(giver) + growth(taker) !== 0) return undefined;
  return `Move ${valueInWords(taker, growth(taker))} ${resourceInWords(giver)} from ${queueLabel(giver.queue)} to ${queueLabel(taker.queue)}`;
}

function summaryOf({ action, edits, until, left = [] }: Draft, changes: Difference[]): string {
  const [first] = changes;
  const created = edits.filter(({ before }) => !before);
  if (action === 'createQueue') {
    const [queue, ...others] = created;
    return `Create ${queue?.kind} ${queue?.name}${others[0] ? ` with ${plural(others.length, others[0].kind)}` : ''}`;
  }
  const names = listed([...new Set(edits.map(({ name }) => name))]);
  if (!first && created.length > 0) return `Create ${names}`;
  if (!first && left.length > 0) return `Leave the quota of ${names} as it is`;
  if (!first)
    return edits.length === 0
      ? 'Nothing changes'
      : `${until ? 'Change' : 'Remove'} the time at which ${names} is put back`;
  const move = action === 'changeQuota' && moveInWords(changes);
  if (move) return move;
  if (action === 'changeQuota' && changes.length === 1) return `Change ${differenceInWords(first)}`;
  return `${action === 'restoreQuota' ? 'Put back' : 'Change'} ${plural(changes.length, 'value')} of ${names}`;
}

function barsOf({ before, after }: Comparison, changes: Difference[]): QuotaAnswer['bars'] {
  const lines = new Map(
    changes.flatMap(({ queue, flavor, resource }) =>
      resource ? [[`${queue} ${flavor} ${resource}`, { queue, flavor, resource }]] : [],
    ),
  );
  return [...lines.values()].slice(0, MAX_BARS).map((line) => {
    const [was, is] = [before, after].map((projection) =>
      projection
        .quotaOf(line.queue)
        .find(({ flavor, resource }) => flavor === line.flavor && resource === line.resource),
    );
    return { ...line, before: was ?? null, after: is ?? null };
  });
}

/** Only of the flavors whose quota grows, or whose nodes the change leaves without a queue. */
function hardwareWarnings(
  { cluster: { nodes }, access }: ViewerContext,
  { source, after }: Comparison,
  changes: Difference[],
): Notice[] {
  const promising = changes.filter(({ field }) => ['nominal', 'deserved', 'guarantee'].includes(field));
  const raised = promising.filter(({ from, to }) => Number(to) > Number(from));
  if (raised.length === 0 && !promising.some(({ to }) => to === null)) return [];
  if (!nodes.known || access.lacks([LIST_NODES]))
    return warnIf(
      raised.length,
      'nodesUnknown',
      'The nodes cannot be listed, so the quota was not compared with them.',
    );
  const old = source.nodePools().flatMap(({ warnings }) => warnings.map(({ message }) => message));
  const warnings = nodePools(after.promises(), nodes.index).flatMap((pool) => pool.warnings);
  const beyond = warnings.filter(
    ({ code, message }) => code === 'quotaBeyondNodes' && !old.includes(message),
  );
  const uncovered = warnings.filter(({ code }) => code === 'nodesUncovered');
  return [...beyond, ...uncovered.filter(({ message }) => beyond.length > 0 || !old.includes(message))];
}

/** All of the answer that follows from the draft itself. Making it changes nothing. */
export async function previewOf(
  { context }: Asker,
  draft: Draft,
  options: { waits?: boolean | null | undefined },
): Promise<QuotaAnswer> {
  const { source, edits } = draft;
  const { editor } = source.driver;
  const [before, after] = [editor.project([]), editor.project(edits.map((edit) => edit.after))];
  const edited = edits.map(({ id }) => id);
  const comparison = {
    source,
    before,
    after,
    ids: [...new Set([...edited, ...before.around(edited), ...after.around(edited)])],
  };
  const changes = edits.flatMap((edit) =>
    edit.before || edit.fields.length > 0 ? differencesOf(editor, edit) : [],
  );
  const refusals = after.faults().map((message) => ({ code: 'invalid', message }));
  const counted = source.watches.coverage === 'all';
  const effects = counted && refusals.length === 0 ? await effectsOf(comparison) : undefined;
  const felt = QUOTA_EFFECTS.filter((effect) => effects?.work[effect].length);
  const impact = effects
    ? Object.fromEntries(
        felt.map((effect) => [
          effect,
          summarize(
            redactAffected(
              { ...context, source },
              effects.work[effect].map((work) => ({ work })),
            ),
          ),
        ]),
      )
    : null;
  const [cautions, gitOps] = [editor.cautions(edits), gitOpsOf(edits)];
  const unmodelled = effects?.unmodelled.map(queueLabel) ?? [];
  const { status, message = '' } = source.describe();
  return {
    outcome: 'preview',
    plan: encodePlan(draft, impact),
    summary: sentence(summaryOf(draft, changes)),
    changes,
    creates: edits.filter((edit) => !edit.before).map(({ id }) => id),
    until: draft.until,
    impact,
    preemptors: effects?.preemptors ?? [],
    borrowers: effects?.borrowers ?? [],
    bars: counted ? barsOf(comparison, changes) : [],
    waits: effects && options.waits ? await waitsOf(comparison) : undefined,
    warnings: [
      ...warnIf(
        status === 'stale',
        'stale',
        `The effect is worked out from data that is not current. ${message}`,
      ),
      ...warnIf(
        unmodelled.length,
        'notModelled',
        `Sluice cannot replay admission in ${listed(unmodelled)}, so it cannot tell what starts, is preempted or can never fit there.`,
      ),
      ...draft.warnings,
      ...cautions.warnings,
      ...hardwareWarnings(context, comparison, changes),
    ],
    refusals,
    offers: [...draft.offers, ...cautions.offers, ...gitOps.offers],
    destructive: felt.some((effect) => effect === 'preemptible' || effect === 'neverFits'),
    patches: gitOps.patches,
    steps: [],
    commands: [],
  };
}
