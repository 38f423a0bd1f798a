import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { Chunk, useChunk } from '@/components/ui/chunk';
import { returnFocus, takeFocus, useShowDialog } from '@/components/ui/dialog-host';
import { LIMITS } from '@/lib/model/common/limits';
import type { Typed } from './command-palette';

const PALETTE = new Chunk('the palette', () => import('./command-palette'));

/** Until the palette's code has come, a plain field stands in its place, so that nothing typed is lost. */
export function PaletteLoader(): ReactNode {
  const showDialog = useShowDialog();
  const [typed, setTyped] = useState<Typed>({ text: '', moves: 0, entered: false });
  const close = (): void => {
    showDialog(null);
    setTimeout(returnFocus);
  };
  const code = useChunk(PALETTE, true, close);
  if (code) return <code.CommandPalette typed={typed} />;

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') close();
    else if (event.key === 'Enter') setTyped({ ...typed, entered: true });
    else if (event.key === 'ArrowDown') setTyped({ ...typed, moves: typed.moves + 1 });
    else if (event.key === 'ArrowUp') setTyped({ ...typed, moves: typed.moves - 1 });
    else if (event.key !== 'Tab') return;
    event.preventDefault();
  };
  return (
    <div
      onClick={(event) => event.target === event.currentTarget && close()}
      className="bg-scrim fixed inset-0 z-50 flex items-start justify-center p-3 sm:py-[8vh]"
    >
      <div
        role="dialog"
        aria-label="Jump to"
        aria-busy
        className="border-line-strong bg-raised shadow-float w-full max-w-xl rounded-xl border"
      >
        <input
          ref={takeFocus}
          aria-label="Jump to"
          placeholder="Loading…"
          maxLength={LIMITS.searchLength}
          spellCheck={false}
          autoCapitalize="none"
          value={typed.text}
          onChange={(event) => setTyped({ text: event.target.value, moves: 0, entered: false })}
          onKeyDown={onKeyDown}
          className="h-12 w-full pr-4 pl-10.5 text-[15px] outline-none"
        />
      </div>
    </div>
  );
}
