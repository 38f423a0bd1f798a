import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useShortcut } from '@/lib/client/use-shortcut';
import { LIMITS } from '@/lib/model/common/limits';
import { Kbd } from './kbd';

const TYPING_PAUSE_MS = 150;

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** Reports its text when typing pauses. `/` focuses it. */
export function SearchField({ label, value, onChange }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  // What was typed and has not yet come back as `value`.
  const [draft, setDraft] = useState<string>();
  if (draft === value) setDraft(undefined);
  const report = useEffectEvent(onChange);
  useEffect(() => {
    if (draft === undefined) return;
    const pause = setTimeout(() => report(draft), TYPING_PAUSE_MS);
    return () => clearTimeout(pause);
  }, [draft]);
  useShortcut('/', () => input.current?.focus());

  const text = draft ?? value;
  return (
    <div className="relative flex w-full items-center sm:w-64">
      <Search aria-hidden className="text-dim pointer-events-none absolute left-2.5 size-3.5" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={text}
        maxLength={LIMITS.searchLength}
        spellCheck={false}
        autoCapitalize="none"
        onChange={(event) => setDraft(event.target.value)}
        className="field pl-8"
      />
      {!text && (
        <span className="pointer-events-none absolute right-2 flex">
          <Kbd>/</Kbd>
        </span>
      )}
    </div>
  );
}
