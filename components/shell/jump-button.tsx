import { Search } from 'lucide-react';
import { type ReactNode, useSyncExternalStore } from 'react';
import { useShowDialog } from '@/components/ui/dialog-host';
import { Kbd } from '@/components/ui/kbd';
import { useShortcut } from '@/lib/client/use-shortcut';
import { PaletteLoader } from './palette-loader';

const neverChanges = () => (): void => undefined;

export function JumpButton(): ReactNode {
  const showDialog = useShowDialog();
  const open = (): void => showDialog(<PaletteLoader />);
  useShortcut('k', open, { withCommand: true });
  const apple = useSyncExternalStore(
    neverChanges,
    () => navigator.userAgent.includes('Mac OS'),
    () => false,
  );
  return (
    <button
      type="button"
      onClick={open}
      aria-keyshortcuts="Control+K Meta+K"
      className="text-dim hover:bg-hover xl:bg-canvas flex h-8 shrink-0 items-center gap-2 rounded-md px-2 xl:w-48 xl:border"
    >
      <Search aria-hidden className="size-4 xl:size-3.5" />
      <span className="grow text-left max-xl:sr-only">Jump to…</span>
      <span className="flex max-xl:hidden">
        <Kbd>{apple ? '⌘K' : 'Ctrl K'}</Kbd>
      </span>
    </button>
  );
}
