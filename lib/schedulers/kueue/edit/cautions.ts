// What Kueue accepts without a word, and then does harm with.

import { closest, didYouMean } from '@/lib/model/common/suggest';
import { listed } from '@/lib/model/common/words';
import type { QuotaOffer } from '@/lib/model/quota/change';
import { type QuotaConsent, resourceInWords, valueAt } from '@/lib/model/quota/vocabulary';
import type { Cautions, Edit } from '@/lib/schedulers/editor';
import { warnIf } from '@/lib/schedulers/shared/planning';
import { selectsNamespace } from '../explain/pending-order';
import { readShares } from '../read/quotas';
import { FLAVORS } from '../resources';
import type { KueueState } from '../state';
import type { KueueQueue } from '../types';
import { stateWith } from './projection';
import { termsOf } from './terms';

// Nearly every pod asks for these, if only through a LimitRange.
const ALWAYS_ASKED = ['cpu', 'memory'];

function offerIf(condition: unknown, consent: QuotaConsent, label: string): QuotaOffer[] {
  return condition ? [{ consent, label }] : [];
}

function withSuggestion(sentence: string, typed: string, names: string[]): string {
  return [sentence, ...didYouMean(closest(typed, names, String), 3)].join(' ');
}

function aboutNames(live: KueueState, after: KueueState, edit: Edit, declared: string[]): QuotaOffer[] {
  const [was, is] = [edit.before ? termsOf(edit.before) : [], termsOf(edit.after)];
  const place = { field: edit.kind === 'Cohort' ? 'parent' : 'cohort' };
  const cohort = String(valueAt(is, place) ?? '');
  const cohorts = [...live.cohorts.names(), ...declared];
  const flavors = [...after.admissionResources.flavors.keys()];
  const added = is.filter((term) => term.field === 'nominal' && valueAt(was, term) === null);
  const missing = [...new Set(added.map(({ flavor = '' }) => flavor))].filter(
    (flavor) => live.feed(FLAVORS).status === 'live' && !flavors.includes(flavor),
  );
  return [
    ...offerIf(
      cohort && cohort !== valueAt(was, place) && !cohorts.includes(cohort),
      'newCohort',
      withSuggestion(
        `There is no cohort ${cohort}, so Kueue would start a new one, and ${edit.name} would share with nobody.`,
        cohort,
        cohorts,
      ),
    ),
    ...missing.flatMap((flavor) =>
      offerIf(
        true,
        'missingFlavor',
        withSuggestion(
          `There is no ResourceFlavor ${flavor}, so ${edit.name} would admit nothing in any flavor.`,
          flavor,
          flavors,
        ),
      ),
    ),
  ];
}

function aboutQueue(after: KueueState, queue: KueueQueue, { before }: Edit): QuotaOffer[] {
  const { records } = after;
  const locals = records.children(queue.id);
  const had = readShares(before ?? {}).quotas;
  const asked = locals.flatMap(({ id }) => {
    const { waiting, used } = records.tally(id);
    return [waiting, ...used.values()].flatMap((amounts) =>
      Object.keys(amounts).filter((name) => amounts[name]),
    );
  });
  const covers = (quotas: KueueQueue['quotas'], name: string): boolean =>
    quotas.some(({ resource }) => resource === name);
  const uncovered = [...new Set([...ALWAYS_ASKED, ...asked])].filter(
    (name) => !covers(queue.quotas, name) && (!before || covers(had, name)),
  );
  const shutOut = locals.flatMap(({ namespace = '' }) =>
    selectsNamespace(after, queue, namespace) === false ? namespace : [],
  );
  return [
    ...offerIf(
      uncovered.length,
      'uncoveredResource',
      `${queue.name} would have no quota for ${listed(uncovered)}. By default, work that asks for that waits for ever.`,
    ),
    ...offerIf(
      !queue.admits.namespaces || shutOut.length > 0,
      'noNamespaces',
      queue.admits.namespaces
        ? `The namespaceSelector of ${queue.name} would not match ${listed(shutOut)}, whose LocalQueue points to it.`
        : `${queue.name} would have no namespaceSelector, and so admit nothing.`,
    ),
  ];
}

export function cautionsOf(live: KueueState, edits: Edit[]): Cautions {
  const after = stateWith(
    live,
    edits.map((edit) => edit.after),
  );
  const declared = edits.filter(({ kind }) => kind === 'Cohort').map(({ name }) => name);
  const cautions: Cautions = { warnings: [], offers: [] };
  for (const edit of edits) {
    const queue = after.records.queue(edit.id);
    const [was, is] = [edit.before ? termsOf(edit.before) : [], termsOf(edit.after)];
    const turnsOn = (field: string): boolean =>
      valueAt(was, { field }) === 'Never' && valueAt(is, { field }) !== 'Never';
    const changes = (field: string): boolean => valueAt(was, { field }) !== valueAt(is, { field });
    const removed = was.filter((term) => term.field === 'nominal' && valueAt(is, term) === null);
    const { orchestrator } = readShares(edit.before ?? {});
    cautions.offers.push(
      ...aboutNames(live, after, edit, declared),
      ...(queue?.kind === 'ClusterQueue' ? aboutQueue(after, queue, edit) : []).filter(
        ({ consent }) => consent !== 'noNamespaces' || !edit.before || changes('namespaceSelector'),
      ),
    );
    cautions.warnings.push(
      ...warnIf(
        orchestrator,
        'quotaOrchestrated',
        `${orchestrator} sets the quota of ${edit.name} in status.effectiveQuotas, so the figures of its spec have no effect.`,
      ),
      ...warnIf(
        queue?.kind === 'LocalQueue' && !after.records.queue(queue.parent ?? ''),
        'noClusterQueue',
        `The LocalQueue ${edit.namespace}/${edit.name} names a ClusterQueue that does not exist.`,
      ),
      ...warnIf(
        removed.length,
        'quotaRemoved',
        `${edit.name} would lose ${listed(removed.map(resourceInWords))}. Kueue stops counting what running work holds of that, and may admit too much in its cohort.`,
      ),
      ...warnIf(
        turnsOn('withinClusterQueue'),
        'preemptsWithin',
        `From now on, work in ${edit.name} can be preempted by work of a higher priority in the same queue.`,
      ),
      ...warnIf(
        edit.before && changes('weight') && queue && queue.fairSharing?.weightedShare === undefined,
        'weightUnused',
        `Kueue reports no share for ${edit.name}, so fair sharing seems to be off, and a weight has no effect.`,
      ),
    );
  }
  return cautions;
}
