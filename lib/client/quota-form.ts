// What is typed into the forms for quota, and the request that follows from it.

import { asQuantity } from '@/lib/model/common/quantity';
import { byScarcity } from '@/lib/model/queues/quota';
import type { RequestedChange } from '@/lib/model/quota/change';
import type { Term, Value } from '@/lib/model/quota/terms';
import { readAmount } from '@/lib/model/quota/typed-amount';
import {
  type EditedField,
  type Figure,
  FIGURES,
  isFigure,
  type Setting,
  valueAt,
} from '@/lib/model/quota/vocabulary';

/** One resource of one flavor. `null` is a choice of no limit, which an empty field is not. */
export interface TypedLine {
  flavor: string | undefined;
  resource: string;
  figures: Partial<Record<Figure, string | null>>;
  /** It was added in the form, and can be taken out again. */
  added?: boolean;
}

export interface TypedQuota {
  lines: TypedLine[];
  settings: Partial<Record<Setting, string>>;
}

type Asked = Omit<RequestedChange, 'queue'>;
type Read = { value: Value; error?: undefined } | { value?: undefined; error: string };

export function newLine(
  fields: readonly EditedField[],
  flavor: string | undefined,
  resource: string,
): TypedLine {
  const figures = fields.filter(isFigure).map((field) => [field, FIGURES[field].absent ? null : '']);
  return { flavor, resource, figures: Object.fromEntries(figures) as TypedLine['figures'], added: true };
}

export function typedFrom(fields: readonly EditedField[], terms: Term[]): TypedQuota {
  const places = new Map(
    terms.flatMap(({ flavor, resource }) =>
      resource ? [[`${flavor} ${resource}`, { flavor, resource }]] : [],
    ),
  );
  const flavors = terms.map(({ flavor }) => flavor);
  const lines = [...places.values()].map((line) => {
    const figures = fields.filter(isFigure).map((field) => {
      const value = valueAt(terms, { ...line, field });
      return [field, value === null ? null : asQuantity(Number(value))];
    });
    return { ...line, figures: Object.fromEntries(figures) as TypedLine['figures'] };
  });
  const settings = fields
    .filter((field) => !isFigure(field))
    .map((field) => [field, String(valueAt(terms, { field }) ?? '')]);
  return {
    lines: lines.sort(
      (a, b) => flavors.indexOf(a.flavor) - flavors.indexOf(b.flavor) || byScarcity(a.resource, b.resource),
    ),
    settings: Object.fromEntries(settings) as TypedQuota['settings'],
  };
}

export function readFigure({ resource, figures }: TypedLine, field: Figure): Read {
  const typed = figures[field] ?? null;
  if (typed === null) return { value: null };
  const { absent } = FIGURES[field];
  if (typed.trim() === '')
    return { error: absent ? `Type an amount, or choose "${absent}".` : 'Type an amount.' };
  const { amount, error } = readAmount(resource, typed);
  return amount === undefined ? { error } : { value: amount };
}

export function readSetting(field: Setting, typed = ''): Read {
  const text = typed.trim();
  if (text === '' || (field !== 'weight' && field !== 'priority')) return { value: text || null };
  if (field === 'priority')
    return /^\d{1,9}$/.test(text) ? { value: Number(text) } : { error: 'Type a whole number.' };
  return /^\d{1,9}(\.\d+)?$/.test(text)
    ? { value: Number(text) }
    : { error: 'Type a number, such as 2 or 0.5.' };
}

/** The values that differ from `terms`. Undefined while any field has an error. */
export function askedIn(
  { lines, settings }: TypedQuota,
  terms: Term[],
): { figures: Asked[]; settings: Asked } | undefined {
  let valid = true;
  const differing = (
    place: Omit<Term, 'value'>,
    { value, error }: Read,
    shown: string | null,
  ): [string, Value][] => {
    const held = valueAt(terms, place);
    // What the form was filled with stands, even if it would not pass as typed.
    if (place.resource && held !== null && shown === asQuantity(Number(held))) return [];
    valid &&= error === undefined;
    const isLeftEmpty =
      value === null && !place.resource && place.field !== 'cohort' && place.field !== 'parent';
    return value === undefined || value === held || isLeftEmpty ? [] : [[place.field, value]];
  };
  const figures = lines.flatMap((line) => {
    const { flavor, resource } = line;
    const changed = (Object.keys(line.figures) as Figure[]).flatMap((field) =>
      differing({ field, flavor, resource }, readFigure(line, field), line.figures[field] ?? null),
    );
    return changed.length > 0 ? { flavor, resource, ...Object.fromEntries(changed) } : [];
  });
  const changed = (Object.keys(settings) as Setting[]).flatMap((field) =>
    differing({ field }, readSetting(field, settings[field]), null),
  );
  return valid ? { figures, settings: Object.fromEntries(changed) } : undefined;
}
