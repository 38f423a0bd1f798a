import { useEffect, useEffectEvent } from 'react';

/** A page-wide key. One without Ctrl or Cmd is left alone while the person types, and all are inside a dialog. */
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
