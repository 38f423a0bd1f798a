import { useQuery } from '@tanstack/react-query';
import { useEffect, useId, useState } from 'react';
import type { Preview } from '@/lib/model/actions/action';
import { LIMITS } from '@/lib/model/common/limits';

const TYPING_PAUSE_MS = 400;

export interface Commands {
  lines: string[];
  setShown: (shown: boolean) => void;
}

/**
 * Some kubectl commands include the reason. The preview omits it, so that typing never blocks the button. Only the
 * commands are fetched again, and only while they are expanded.
 */
export function useCommands(
  preview: Preview | undefined,
  reason: string,
  previewWith: (reason: string) => Promise<Preview>,
): Commands {
  const id = useId();
  const [shown, setShown] = useState(false);
  const [settled, settle] = useState('');
  useEffect(() => {
    const pause = setTimeout(() => settle(reason), TYPING_PAUSE_MS);
    return () => clearTimeout(pause);
  }, [reason]);
  const quotable = settled !== '' && [...settled].length <= LIMITS.reasonLength;
  const { data } = useQuery({
    queryKey: ['commands', id, preview?.commands, settled],
    queryFn: () => previewWith(settled),
    enabled: shown && quotable && preview !== undefined,
    gcTime: 0,
  });
  return { lines: (data ?? preview)?.commands ?? [], setShown };
}
