import { type ReactNode, useId, useState } from 'react';
import { Button } from '@/components/ui/button';
import { DEFAULT_PRESET, PRESETS, presetPeriod } from '@/lib/client/ledger/period';
import { presetOf } from '@/lib/client/ledger/reports';
import { useUrlState } from '@/lib/client/url-state';
import { knownZone, localZone } from '@/lib/model/common/time-zone';
import { parsePastTime } from '@/lib/model/common/typed-time';

const TYPED = 'typed';
const FIELDS = {
  from: { label: 'From', placeholder: '2027-01-05, or 14d' },
  to: { label: 'Before', placeholder: 'Now' },
  timeZone: { label: 'Time zone', placeholder: 'Your own' },
};
type Typed = Record<keyof typeof FIELDS, string>;

function faultOf({ from, to, timeZone }: Typed): [keyof Typed, string] | undefined {
  if (timeZone && !knownZone(timeZone))
    return ['timeZone', `"${timeZone}" is not a time zone. Type one such as Europe/Oslo or UTC.`];
  if (!from) return ['from', 'Type where the period starts, such as 2027-01-05, 2027-01 or 14d.'];
  const context = { now: Date.now(), zone: timeZone || localZone() };
  const [start, end] = [parsePastTime(from, context), parsePastTime(to || 'now', context)];
  if (start.error !== undefined) return ['from', start.error];
  if (end.error !== undefined) return ['to', end.error];
  if (start.ms < end.ms) return undefined;
  return to
    ? ['to', 'The period must end after it starts. The time in "Before" is not part of it.']
    : ['from', 'The period must start in the past.'];
}

function TypedPeriod({ initial }: { initial: Typed }): ReactNode {
  const [, updateUrl] = useUrlState();
  const [typed, setTyped] = useState(initial);
  const [fault, setFault] = useState<ReturnType<typeof faultOf>>();
  const faultId = useId();
  return (
    <form
      aria-label="Typed period"
      className="order-last flex w-full flex-wrap items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        const tidy = { from: typed.from.trim(), to: typed.to.trim(), timeZone: typed.timeZone.trim() };
        const found = faultOf(tidy);
        setFault(found);
        if (!found) updateUrl({ ...tidy, period: undefined });
      }}
    >
      {(Object.keys(FIELDS) as (keyof Typed)[]).map((name) => (
        <label key={name} className="w-40 max-sm:grow sm:w-52">
          <span className="text-soft mb-1 block text-xs font-medium">{FIELDS[name].label}</span>
          <input
            value={typed[name]}
            placeholder={FIELDS[name].placeholder}
            maxLength={64}
            autoComplete="off"
            spellCheck={false}
            aria-invalid={fault?.[0] === name}
            aria-describedby={fault?.[0] === name ? faultId : undefined}
            onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
            className="field aria-invalid:border-red"
          />
        </label>
      ))}
      <Button type="submit">Show</Button>
      {fault && (
        <p id={faultId} role="alert" className="text-red w-full text-xs wrap-anywhere">
          {fault[1]}
        </p>
      )}
    </form>
  );
}

/** Sets the URL's `period`, or its `from`, `to` and `timeZone`. */
export function PeriodChoice(): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const preset = presetOf(parameters);
  const [from = '', to = '', timeZone = ''] = Object.keys(FIELDS).map((name) => parameters.get(name) ?? '');
  const choose = (value: string): void => {
    const zone = knownZone(timeZone);
    const typed = value === TYPED && presetPeriod(preset ?? DEFAULT_PRESET, Date.now(), zone ?? localZone());
    const period = typed || value === DEFAULT_PRESET ? undefined : value;
    updateUrl({ period, from: undefined, to: undefined, timeZone: zone, ...typed });
  };
  return (
    <>
      <select
        aria-label="Period"
        value={preset ?? TYPED}
        onChange={({ target }) => choose(target.value)}
        className="field w-auto font-medium"
      >
        {Object.entries({ ...PRESETS, [TYPED]: 'Other period' }).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      {!preset && <TypedPeriod key={[from, to, timeZone].join('\n')} initial={{ from, to, timeZone }} />}
    </>
  );
}
