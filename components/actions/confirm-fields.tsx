import type { ReactNode } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import { Choice, type ChoiceOption } from '@/components/ui/choice';
import type { Preview } from '@/lib/model/actions/action';
import { LIMITS } from '@/lib/model/common/limits';
import type { IfBusy } from '@/lib/model/vocabulary';
import type { Confirmation } from './use-confirmation';

interface Props {
  confirmation: Confirmation<Preview>;
}

const IF_BUSY_OPTIONS: ChoiceOption<IfBusy>[] = [
  {
    value: 'wait',
    label: 'Let the work finish',
    description: 'Delete the queue once its running and waiting work has ended.',
  },
  {
    value: 'cancel',
    label: 'Cancel the work',
    description: 'Delete the jobs and their pods, then the queue.',
  },
  {
    value: 'leave',
    label: 'Leave the work behind',
    description: 'Delete only the queue. Its work is stranded or terminated.',
  },
];

export function IfBusyField({ confirmation: { choices, choose } }: Props): ReactNode {
  return (
    <Choice
      legend="What becomes of the unfinished work?"
      options={IF_BUSY_OPTIONS}
      value={choices.ifBusy}
      onChange={(ifBusy) => choose({ ifBusy })}
    />
  );
}

export function ConsentFields({ confirmation: { preview, choices, choose } }: Props): ReactNode {
  const given = choices.consent ?? [];
  return preview?.offers.map(({ consent, label }) => (
    <label key={consent} className="flex cursor-pointer gap-2.5 rounded-lg border px-3 py-2.5">
      <span className="mt-0.5">
        <Checkbox
          checked={given.includes(consent)}
          onChange={(checked) =>
            choose({ consent: checked ? [...given, consent] : given.filter((other) => other !== consent) })
          }
        />
      </span>
      {label}
    </label>
  ));
}

/** The count appears when the limit comes near. */
const REASON_COUNTDOWN = 100;

export function ReasonField({
  confirmation: { reason, setReason },
  placeholder = 'Shown to everyone who can see the queue',
}: {
  confirmation: Pick<Confirmation<Preview>, 'reason' | 'setReason'>;
  placeholder?: string;
}): ReactNode {
  const left = LIMITS.reasonLength - [...reason.trim()].length;
  return (
    <label className="block">
      <span className="mb-1.5 flex justify-between">
        <span className="font-medium">Reason</span>{' '}
        <span className={left < 0 ? 'text-red' : 'text-dim'}>
          {left < 0 ? `${-left} too many` : left < REASON_COUNTDOWN ? `${left} left` : 'Optional'}
        </span>
      </span>
      <input
        value={reason}
        aria-invalid={left < 0}
        placeholder={placeholder}
        onChange={(event) => setReason(event.target.value)}
        className="field"
      />
    </label>
  );
}

type Phrase = Pick<Confirmation<Pick<Preview, 'destructive'>>, 'preview' | 'phrase' | 'typed' | 'setTyped'>;

export function PhraseField({
  confirmation: { preview, phrase, typed, setTyped },
}: {
  confirmation: Phrase;
}): ReactNode {
  if (!preview?.destructive) return null;
  return (
    <label className="mb-1 block w-full">
      <span className="mb-1.5 block font-medium wrap-anywhere">
        Type <code className="bg-hover rounded px-1 py-0.5 font-mono text-xs">{phrase}</code> to confirm
      </span>
      <input
        value={typed}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        onChange={(event) => setTyped(event.target.value)}
        className="field"
      />
    </label>
  );
}
