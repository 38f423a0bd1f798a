import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** One result of the palette. */
export interface Command {
  key: string;
  icon: LucideIcon;
  label: string;
  hint?: string | undefined;
  badge?: ReactNode;
  /** `hint` then says why. */
  disabled?: boolean | undefined;
  run: () => void;
}

/** Takes an action's name from the start or the end of a search: "hold vision", "vision hold". */
export function splitVerb<Action extends string>(
  search: string,
  actions: readonly Action[],
): { action?: Action; rest: string } {
  const words = search.split(/\s+/);
  const leading = actions.find((action) => action === words[0]);
  if (leading) return { action: leading, rest: words.slice(1).join(' ') };
  const trailing = actions.find((action) => action === words.at(-1));
  return trailing ? { action: trailing, rest: words.slice(0, -1).join(' ') } : { rest: search };
}
