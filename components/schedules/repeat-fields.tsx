import { type ReactNode, useId, useState } from 'react';
import {
  type ClockErrors,
  type Days,
  FROM_MONDAY,
  nextDateOf,
  type Ordinal,
  ORDINALS,
  type TypedClock,
  WEEKDAYS,
} from '@/lib/client/repeat';
import { knownZone } from '@/lib/model/common/time-zone';

export function Field({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <label className="block min-w-0 flex-1">
      <span className="mb-1.5 block font-medium">{label}</span>
      {children}
    </label>
  );
}

function Select({
  label,
  options,
  value,
  onChange,
}: {
  label: string;
  options: [value: string | number, label: string][];
  value: string | number;
  onChange: (value: string) => void;
}): ReactNode {
  return (
    <Field label={label}>
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        className="field"
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

const FREQUENCIES = {
  day: 'Every day',
  week: 'Every week',
  weeks: 'Every few weeks',
  monthWeekday: 'Every month, on a weekday',
  monthDate: 'Every month, on a date',
  cron: 'By a cron expression',
};
type Frequency = keyof typeof FREQUENCIES;

const DATES = Array.from({ length: 31 }, (_, index): [number, string] => [index + 1, `Day ${index + 1}`]);
const ROW = 'flex gap-3 max-sm:flex-col';

function WeekdayToggles({
  weekdays,
  onChange,
}: {
  weekdays: number[];
  onChange: (weekdays: number[]) => void;
}): ReactNode {
  return (
    <div role="group" aria-label="On these days" className="flex gap-1">
      {FROM_MONDAY.map((day) => (
        <label
          key={day}
          className="border-line-strong text-soft hover:bg-hover has-checked:border-accent has-checked:bg-accent has-checked:text-on-solid has-focus-visible:outline-accent relative flex h-8 flex-1 items-center justify-center rounded-md border font-medium outline-offset-2 has-focus-visible:outline-2"
        >
          <input
            type="checkbox"
            aria-label={WEEKDAYS[day]}
            checked={weekdays.includes(day)}
            onChange={({ target }) =>
              onChange(target.checked ? [...weekdays, day] : weekdays.filter((one) => one !== day))
            }
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
          {WEEKDAYS[day]?.slice(0, 3)}
        </label>
      ))}
    </div>
  );
}

interface DaysProps {
  days: Days;
  timeZone: string;
  /** What a switch to cron starts from. */
  cron: string | undefined;
  onChange: (days: Days) => void;
}

export function DaysFields({ days, timeZone, cron = '0 18 * * TUE', onChange }: DaysProps): ReactNode {
  const [now] = useState(Date.now);
  const weeks = 'weeks' in days ? days.weeks : undefined;
  const weekdays = days.by === 'week' ? days.weekdays : [days.by === 'monthWeekday' ? days.weekday : 2];
  const firstOf = (chosen: number[]): string => nextDateOf(chosen, now, knownZone(timeZone) ?? 'UTC');
  const fresh: Record<Frequency, Days> = {
    day: { by: 'day' },
    week: { by: 'week', weekdays },
    weeks: { by: 'week', weekdays, weeks: { every: 2, from: firstOf(weekdays) } },
    monthWeekday: { by: 'monthWeekday', ordinal: 'first', weekday: weekdays[0] ?? 2 },
    monthDate: { by: 'monthDate', date: 1 },
    cron: { by: 'cron', cron, weeks },
  };
  return (
    <>
      <div className={ROW}>
        <Select
          label="Repeats"
          options={Object.entries(FREQUENCIES)}
          value={days.by === 'week' && weeks ? 'weeks' : days.by}
          onChange={(frequency) => onChange(fresh[frequency as Frequency])}
        />
        {days.by === 'monthWeekday' && (
          <div className="flex min-w-0 flex-1 gap-3">
            <Select
              label="On the"
              options={Object.keys(ORDINALS).map((one) => [one, one])}
              value={days.ordinal}
              onChange={(ordinal) => onChange({ ...days, ordinal: ordinal as Ordinal })}
            />
            <Select
              label="Weekday"
              options={FROM_MONDAY.map((day) => [day, WEEKDAYS[day] ?? ''])}
              value={days.weekday}
              onChange={(day) => onChange({ ...days, weekday: Number(day) })}
            />
          </div>
        )}
        {days.by === 'monthDate' && (
          <Select
            label="On"
            options={[...DATES, ['last', 'The last day']]}
            value={days.date}
            onChange={(date) => onChange({ ...days, date: date === 'last' ? date : Number(date) })}
          />
        )}
        {days.by === 'cron' && (
          <Field label="Cron">
            <input
              value={days.cron}
              spellCheck={false}
              onChange={({ target }) => onChange({ ...days, cron: target.value })}
              className="field font-mono"
            />
          </Field>
        )}
      </div>
      {days.by === 'week' && (
        <WeekdayToggles
          weekdays={weekdays}
          // A first day that the person has not chosen follows the weekdays.
          onChange={(chosen) =>
            onChange({
              ...days,
              weekdays: chosen,
              weeks: weeks?.from === firstOf(weekdays) ? { ...weeks, from: firstOf(chosen) } : weeks,
            })
          }
        />
      )}
      {weeks && 'weeks' in days && (
        <div className={ROW}>
          <Select
            label="How often"
            options={[...new Set([1, 2, 3, 4, 6, 8, weeks.every])].map((every) => [
              every,
              ['Every week', 'Every other week'][every - 1] ?? `Every ${every} weeks`,
            ])}
            value={weeks.every}
            onChange={(every) =>
              onChange({ ...days, weeks: every === '1' ? undefined : { ...weeks, every: Number(every) } })
            }
          />
          <Field label="Counting from">
            <input
              type="date"
              value={weeks.from}
              onChange={({ target }) => onChange({ ...days, weeks: { ...weeks, from: target.value } })}
              className="field"
            />
          </Field>
        </div>
      )}
    </>
  );
}

const CLOCK_FIELDS = {
  start: { label: 'Starting at', placeholder: 'Such as 18:00' },
  drainAt: { label: 'Drain at', placeholder: 'Never' },
  until: { label: 'Until', placeholder: 'Such as 06:00, or 12h' },
};

interface ClockProps {
  fields: readonly (keyof TypedClock)[];
  typed: TypedClock;
  errors: ClockErrors;
  onChange: (typed: TypedClock) => void;
}

export function ClockFields({ fields, typed, errors, onChange }: ClockProps): ReactNode {
  const id = useId();
  return (
    <div className={ROW}>
      {fields.map((field) => {
        const error = typed[field].trim() ? errors[field] : undefined;
        return (
          <div key={field} className="min-w-0 flex-1">
            <Field label={CLOCK_FIELDS[field].label}>
              <input
                value={typed[field]}
                placeholder={
                  field === 'until' && !fields.includes('start')
                    ? 'Such as 12h'
                    : CLOCK_FIELDS[field].placeholder
                }
                autoComplete="off"
                spellCheck={false}
                aria-invalid={error !== undefined}
                aria-describedby={error && id + field}
                onChange={({ target }) => onChange({ ...typed, [field]: target.value })}
                className="field"
              />
            </Field>
            {error && (
              <p id={id + field} className="text-red mt-1 text-xs wrap-anywhere">
                {error}
              </p>
            )}
          </div>
        );
      })}
    </div>
  );
}

export function ZoneField({
  value,
  onChange,
}: {
  value: string;
  onChange: (zone: string) => void;
}): ReactNode {
  const zones = [...new Set([value, 'UTC', ...Intl.supportedValuesOf('timeZone')])];
  return (
    <Select
      label="Time zone"
      options={zones.map((zone) => [zone, zone.replaceAll('_', ' ')])}
      value={value}
      onChange={onChange}
    />
  );
}
