import { type ReactNode, useState } from 'react';
import { TextField } from '@/components/ui/text-field';
import { isoTime } from '@/lib/model/common/clock';
import { formatInstant, parseTime } from '@/lib/model/common/typed-time';

interface Until {
  field: ReactNode;
  /** What to add to the request. Undefined while the text is no time. */
  asked: { until?: string } | undefined;
}

function read(text: string): { text: string; ms?: number | undefined; error?: string | undefined } {
  if (!text.trim()) return { text };
  const now = Math.floor(Date.now() / 1000) * 1000;
  const { ms, error } = parseTime(text, { now });
  return ms !== undefined && ms <= now ? { text, error: 'That has passed.' } : { text, ms, error };
}

export function useUntil(label = 'Put back at', placeholder = 'Never, or 3d, or Monday 9:00'): Until {
  const [{ text, ms, error }, setRead] = useState(read(''));
  return {
    asked: error ? undefined : ms ? { until: isoTime(ms) } : {},
    field: (
      <TextField
        label={label}
        placeholder={placeholder}
        value={text}
        error={error}
        hint={ms ? formatInstant(ms) : undefined}
        onChange={(event) => setRead(read(event.target.value))}
      />
    ),
  };
}
