// The fields of a queue that Sluice edits, and the effects of a change. Free of zod.

import { formatFigure } from '../common/words';
import { queueLabel } from '../queues/queue-id';
import type { Difference, Place, QuotaRecord, Value } from './terms';

/** Amounts of one resource. `absent` is what it means not to set one; without it, the figure is required. */
export const FIGURES = {
  nominal: { label: 'Nominal quota', absent: undefined },
  borrowingLimit: { label: 'Borrowing limit', absent: 'no limit' },
  lendingLimit: { label: 'Lending limit', absent: 'no limit' },
  capability: { label: 'Capability', absent: 'no limit' },
  deserved: { label: 'Deserved', absent: 'not set' },
  guarantee: { label: 'Guarantee', absent: 'not set' },
} as const;
export type Figure = keyof typeof FIGURES;
export const FIGURE_FIELDS = Object.keys(FIGURES) as Figure[];

export const SETTINGS = {
  cohort: { label: 'Cohort', options: undefined },
  parent: { label: 'Parent', options: undefined },
  weight: { label: 'Weight', options: undefined },
  priority: { label: 'Priority', options: undefined },
  queueingStrategy: { label: 'Queueing strategy', options: ['BestEffortFIFO', 'StrictFIFO'] },
  withinClusterQueue: {
    label: 'Preempt within the queue',
    options: ['Never', 'LowerPriority', 'LowerOrNewerEqualPriority'],
  },
  reclaimWithinCohort: { label: 'Reclaim within the cohort', options: ['Never', 'LowerPriority', 'Any'] },
  borrowWithinCohort: { label: 'Preempt in order to borrow', options: ['Never', 'LowerPriority'] },
} as const;
export type Setting = keyof typeof SETTINGS;
export const SETTING_FIELDS = Object.keys(SETTINGS) as Setting[];

export type EditedField = Figure | Setting;

/** Work can fall under several: what is `preempted` is also `preemptible`. */
export const QUOTA_EFFECTS = ['preempted', 'preemptible', 'neverFits', 'overQuota', 'starts'] as const;
export type QuotaEffect = (typeof QUOTA_EFFECTS)[number];

export const QUOTA_EFFECT_WORDING: Record<QuotaEffect, { label: string; meaning: string }> = {
  preempted: { label: 'Preempted now', meaning: 'Stopped at once, to make room for waiting work' },
  preemptible: { label: 'Open to preemption', meaning: 'Can be stopped when the quota is wanted' },
  neverFits: { label: 'Can never fit', meaning: 'Waiting, and no longer able to start' },
  overQuota: { label: 'Left over quota', meaning: 'A cut evicts nothing by itself' },
  starts: { label: 'Start now', meaning: 'Waiting, and given room by this change' },
};

/** What the cluster accepts and is seldom meant. A change goes ahead only with `consent` to each. */
export const QUOTA_CONSENTS = [
  'liveEdit',
  'newCohort',
  'newQuota',
  'missingFlavor',
  'uncoveredResource',
  'noNamespaces',
] as const;
export type QuotaConsent = (typeof QUOTA_CONSENTS)[number];

export function isFigure(field: string): field is Figure {
  return Object.hasOwn(FIGURES, field);
}

export function keyOfPlace({ field, flavor = '', resource = '' }: Place): string {
  return `${field} ${flavor} ${resource}`;
}

export function valueAt(terms: readonly (Place & { value: Value })[], place: Place): Value {
  return (
    terms.find(
      ({ field, flavor, resource }) =>
        field === place.field && flavor === place.flavor && resource === place.resource,
    )?.value ?? null
  );
}

/** "nvidia.com/gpu in h100". */
export function resourceInWords({ flavor, resource = '' }: Omit<Place, 'field'>): string {
  return flavor ? `${resource} in ${flavor}` : resource;
}

/** "nominal quota of nvidia.com/gpu in h100", "cohort". */
export function placeInWords(place: Place): string {
  const { label = place.field } = { ...FIGURES, ...SETTINGS }[place.field as EditedField] ?? {};
  const name = label === place.field ? label : label.toLowerCase();
  return place.resource ? `${name} of ${resourceInWords(place)}` : name;
}

export function valueInWords({ field, resource }: Place, value: Value): string {
  if (value === null) return (isFigure(field) && FIGURES[field].absent) || 'none';
  return typeof value === 'number' ? formatFigure(resource ?? '', value) : value;
}

/** "research: nominal quota of cpu in spot from 8 to 16". */
export function differenceInWords(difference: Difference): string {
  const [from, to] = [difference.from, difference.to].map((value) => valueInWords(difference, value));
  return `${queueLabel(difference.queue)}: ${placeInWords(difference)} from ${from} to ${to}`;
}

export function recordedChanges({ changes }: QuotaRecord): (Difference & { uid?: string | undefined })[] {
  return changes.map((one) => ({
    ...one,
    from: JSON.parse(one.from) as Value,
    to: JSON.parse(one.to) as Value,
  }));
}
