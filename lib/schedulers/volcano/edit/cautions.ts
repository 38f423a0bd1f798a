// What a change means depends on the scheduler's configuration, which no Queue tells.

import { listed } from '@/lib/model/common/words';
import { keyOfPlace, valueAt } from '@/lib/model/quota/vocabulary';
import type { Cautions, Edit } from '@/lib/schedulers/editor';
import { warnIf } from '@/lib/schedulers/shared/planning';
import { isBeyondCapabilities } from '../admission/driver';
import { Room } from '../quota/room';
import type { VolcanoState } from '../state';
import { subtreeOf } from '../tree';
import { stateWith } from './projection';
import { termsOf } from './terms';

export function cautionsOf(live: VolcanoState, edits: Edit[]): Cautions {
  const state = stateWith(
    live,
    edits.map(({ after }) => after),
  );
  const plugins = live.plugins();
  const changes = edits.flatMap(({ before, after }) => {
    const [was, is] = [termsOf(before ?? { ...after, spec: {} }), termsOf(after)];
    return [...new Map([...was, ...is].map((term) => [keyOfPlace(term), term])).values()]
      .map((term) => ({ field: term.field, from: valueAt(was, term), to: valueAt(is, term) }))
      .filter(({ from, to }) => from !== to);
  });
  const has = (field: string): boolean => changes.some((change) => change.field === field);
  const room = new Room(state);
  const unsure = edits
    .flatMap(({ id }) => state.records.queue(id) ?? [])
    .flatMap((queue) => subtreeOf(state, queue))
    .filter((queue) => isBeyondCapabilities(state, room, queue));
  const warnings = [
    ...warnIf(
      !plugins,
      'pluginsUnknown',
      "Sluice cannot read the scheduler's ConfigMap, so it cannot tell which figures count, or whether Volcano reclaims.",
    ),
    ...warnIf(
      plugins?.quota === 'none',
      'quotaIgnored',
      'The scheduler has neither the proportion nor the capacity plugin, so it ignores all of these figures.',
    ),
    ...warnIf(
      plugins?.quota === 'proportion' && has('deserved'),
      'deservedIgnored',
      'The scheduler runs the proportion plugin, which ignores deserved and shares by weight.',
    ),
    ...warnIf(
      plugins?.quota === 'capacity' && has('weight'),
      'weightUnused',
      'The scheduler runs the capacity plugin, which ignores weight and shares by deserved.',
    ),
    ...warnIf(
      changes.some(({ field, from, to }) => field === 'guarantee' && Number(to) > Number(from)),
      'guaranteeWithheld',
      'A guarantee is withheld from every other queue, even while it is idle.',
    ),
    ...warnIf(
      unsure.length,
      'startsUnsure',
      `Work in ${listed([...new Set(unsure.map(({ name }) => name))])} also waits for nodes or for its share, so less may start than its capability allows.`,
    ),
    ...warnIf(
      plugins?.reclaims,
      'reclaimsByNode',
      'Volcano reclaims single pods, node by node. It may take other work of the same queues than is named here.',
    ),
  ];
  return { warnings, offers: [] };
}
