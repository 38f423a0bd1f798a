import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { Button } from './button';
import { rememberOpener, returnFocus } from './dialog-host';

interface ModalProps {
  onClose: () => void;
  onOpenAutoFocus?: (event: Event) => void;
  /** With room for two columns. */
  wide?: boolean | undefined;
  children: ReactNode;
}

/** A bare dialog, open while it is mounted. It needs a `Dialog.Title` of Radix inside. */
export function Modal({ onClose, onOpenAutoFocus, wide, children }: ModalProps): ReactNode {
  useLayoutEffect(rememberOpener, []);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        {/* Anchored at the top, so that content which arrives later moves nothing that was being read. */}
        <Radix.Overlay className="bg-scrim fixed inset-0 z-50 flex items-start justify-center p-3 sm:py-[8vh]">
          <Radix.Content
            aria-describedby={undefined}
            onOpenAutoFocus={onOpenAutoFocus}
            onCloseAutoFocus={returnFocus}
            className={clsx(
              'border-line-strong bg-raised shadow-float motion-safe:animate-rise flex max-h-full w-full max-w-xl flex-col overflow-hidden rounded-xl border outline-none',
              wide && 'lg:max-w-5xl',
            )}
          >
            {children}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface DialogProps extends Pick<ModalProps, 'wide'> {
  title: string;
  subtitle?: ReactNode;
  footer: ReactNode;
  onClose: () => void;
  onSubmit?: () => void;
  /** While the server has not answered, it cannot be dismissed. */
  busy?: boolean;
  /** For two columns, where the screen has room. */
  children: ReactNode;
}

/** Opens with the focus on its title, so that a stray Enter confirms nothing. */
export function Dialog({
  title,
  subtitle,
  footer,
  onClose,
  onSubmit,
  busy,
  wide,
  children,
}: DialogProps): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  return (
    <Modal
      wide={wide}
      onClose={() => !busy && onClose()}
      onOpenAutoFocus={(event) => {
        event.preventDefault();
        heading.current?.focus();
      }}
    >
      <form
        className="flex min-h-0 flex-col"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <div className="flex flex-row-reverse items-start gap-3 border-b py-3.5 pr-3 pl-5">
          {/* Before the title, so that Shift+Tab has somewhere to go from there. */}
          <Button variant="ghost" icon={X} aria-label="Dismiss" disabled={busy} onClick={onClose} />
          <div className="min-w-0 grow">
            <Radix.Title
              ref={heading}
              tabIndex={-1}
              className="text-base font-semibold wrap-anywhere outline-none"
            >
              {title}
            </Radix.Title>
            {subtitle && <p className="text-dim text-xs wrap-anywhere">{subtitle}</p>}
          </div>
        </div>
        <div className="min-h-0 space-y-4 overflow-y-auto px-5 py-4">{children}</div>
        <div className="bg-subtle flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">
          {footer}
        </div>
      </form>
    </Modal>
  );
}
