import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from 'lucide-react';
import { createContext, type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { useProvided } from '@/lib/client/use-provided';
import { Button } from './button';
import { Spinner } from './spinner';
import { ToastStack, type ToastStatus } from './toast-stack';

export type { ToastStatus };

const ShowContext = createContext<((toast: ReactNode) => void) | undefined>(undefined);
const OwnContext = createContext<
  { dismiss: () => void; setStatus: (status: ToastStatus) => void } | undefined
>(undefined);

/** Shows any component that renders a `Toast`. It outlives the page, so it can follow something live. */
export function useShowToast(): (toast: ReactNode) => void {
  return useProvided(ShowContext);
}

export function useDismissToast(): () => void {
  return useProvided(OwnContext).dismiss;
}

interface Shown {
  id: number;
  status: ToastStatus;
  content: ReactNode;
}

export function ToastProvider({ children }: { children: ReactNode }): ReactNode {
  const [toasts, setToasts] = useState<Shown[]>([]);
  const lastId = useRef(0);
  const show = useCallback((toast: ReactNode) => {
    const id = ++lastId.current;
    const dismiss = (): void => setToasts((shown) => shown.filter((one) => one.id !== id));
    const setStatus = (status: ToastStatus): void =>
      setToasts((shown) => shown.map((one) => (one.id === id ? { ...one, status } : one)));
    const content = <OwnContext value={{ dismiss, setStatus }}>{toast}</OwnContext>;
    setToasts((shown) => [...shown, { id, status: 'working', content }]);
  }, []);
  return (
    <ShowContext value={show}>
      {children}
      <ToastStack toasts={toasts} />
    </ShowContext>
  );
}

const MARKS: Record<ToastStatus, ReactNode> = {
  working: <Spinner className="text-blue size-4" />,
  done: <CircleCheck aria-hidden className="text-green size-4" />,
  info: <Info aria-hidden className="text-dim size-4" />,
  unknown: <TriangleAlert aria-hidden className="text-amber size-4" />,
  failed: <CircleAlert aria-hidden className="text-red size-4" />,
};

const READING_TIME_MS = 6000;

interface Props {
  status: ToastStatus;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

/** A success or a notice closes by itself. A failure, or a toast with an action, stays until it is dismissed. */
export function Toast({ status, title, action, children }: Props): ReactNode {
  const { dismiss, setStatus } = useProvided(OwnContext);
  useEffect(() => setStatus(status), [status, setStatus]);
  const leaves = (status === 'done' || status === 'info') && !action;
  useEffect(() => {
    if (!leaves) return;
    const timer = setTimeout(dismiss, READING_TIME_MS);
    return () => clearTimeout(timer);
  }, [leaves, dismiss]);
  return (
    <div className="border-line-strong bg-raised shadow-float motion-safe:animate-rise flex items-start gap-2.5 rounded-lg border py-1.5 pr-1.5 pl-3.5">
      <span className="mt-2">{MARKS[status]}</span>
      <div className="min-w-0 grow py-1.5 wrap-anywhere">
        <p className="font-medium">{title}</p>
        {/* Progress changes often; a screen reader hears only the title. */}
        <div aria-live={status === 'working' ? 'off' : undefined} className="text-soft text-xs">
          {children}
        </div>
        {action && <div className="mt-2 flex gap-2">{action}</div>}
      </div>
      <Button variant="ghost" icon={X} aria-label="Dismiss" onClick={dismiss} />
    </div>
  );
}
