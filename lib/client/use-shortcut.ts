import { useEffect, useEffectEvent } from 'react';

/** A page-wide shortcut. Ignored in dialogs and, unless it uses Ctrl or Cmd, in menus and text fields. */
export function useShortcut(key: string, run: () => void, { withCommand = false } = {}): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== key || (event.metaKey || event.ctrlKey) !== withCommand) return;
    const busy = withCommand ? '[role=dialog]' : '[role=dialog], [role=menu], input, textarea';
    if (event.target instanceof Element && event.target.closest(busy)) return;
    event.preventDefault();
    run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}
