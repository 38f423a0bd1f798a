import { type ReactNode, useEffect, useId, useRef } from 'react';
import type { Confirmation } from '@/components/actions/use-confirmation';
import { Callout } from '@/components/ui/callout';
import { TIME_FIELDS, type TimeField } from '@/lib/client/stop-times';
import type { Preview } from '@/lib/model/actions/action';
import type { Notice } from '@/lib/model/common/schemas';
import { formatInstant } from '@/lib/model/common/typed-time';

const WORDING: Record<TimeField, { label: string; placeholder: string; example: string }> = {
  start: { label: 'Starting at', placeholder: 'Now', example: 'Such as 18:00' },
  drainAt: { label: 'Drain at', placeholder: 'Never', example: 'Such as 22:00' },
  until: { label: 'Until', placeholder: 'It is opened', example: 'Such as 06:00, or 2h' },
};

/** These belong beside the fields that bring them up. */
export function isAboutTime({ code }: Notice): boolean {
  return ['mustBeRunning', 'countedNow', 'staysStopped', 'prolongsStop', 'outlastedByStop'].includes(code);
}

interface Props {
  confirmation: Confirmation<Preview>;
}

interface InputProps<Field> {
  field: Field;
  times: Confirmation<Preview>['times'];
  typeTime: (field: Field, text: string) => void;
}

export function TimeInput<Field extends TimeField>({ field, times, typeTime }: InputProps<Field>): ReactNode {
  const id = useId();
  const { label, placeholder, example } = WORDING[field];
  const instant = times.instants[field];
  return (
    <div className="min-w-0 flex-1">
      <label htmlFor={id} className="mb-1.5 block font-medium">
        {label}
      </label>
      <input
        id={id}
        value={times.typed[field] ?? ''}
        placeholder={placeholder}
        autoComplete="off"
        spellCheck={false}
        aria-invalid={field in times.errors}
        aria-describedby={`${id}-note`}
        onChange={(event) => typeTime(field, event.target.value)}
        className="field"
      />
      <p id={`${id}-note`} className="text-dim mt-1 text-xs wrap-anywhere tabular-nums">
        {times.errors[field] ? (
          <span className="text-red">{times.errors[field]}</span>
        ) : instant ? (
          <span className="text-soft">{formatInstant(Date.parse(instant))}</span>
        ) : (
          example
        )}
      </p>
    </div>
  );
}

/** Any time here makes the action a stop, which Sluice carries out and ends by itself. */
export function TimeFields({ confirmation, mayDrain }: Props & { mayDrain: boolean }): ReactNode {
  const { preview, times } = confirmation;
  const messages = preview?.warnings.filter(isAboutTime).map(({ message }) => message) ?? [];
  const group = useRef<HTMLDivElement>(null);
  // A new preview grows above the fields, and would push the instant and the warnings out of sight.
  useEffect(() => {
    const focused = group.current?.querySelector('input:focus');
    if (focused) for (const part of [group.current, focused]) part?.scrollIntoView({ block: 'nearest' });
  }, [preview, times]);
  return (
    <div ref={group} role="group" aria-label="When" className="scroll-m-4 space-y-3">
      <div className="flex gap-3 max-sm:flex-col">
        {TIME_FIELDS.filter((field) => mayDrain || field !== 'drainAt').map((field) => (
          <TimeInput key={field} field={field} times={times} typeTime={confirmation.typeTime} />
        ))}
      </div>
      {messages.length > 0 && (
        <Callout tone="amber" role="status">
          {messages.join(' ')}
        </Callout>
      )}
    </div>
  );
}
