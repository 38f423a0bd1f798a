import type { ReactNode } from 'react';
import { Button } from './button';

interface Props {
  ready: boolean;
  applying: boolean;
  danger: boolean | undefined;
  onCancel: () => void;
  cancelLabel?: string;
  /** What the submit button says. */
  children: ReactNode;
}

/** The end of a confirming dialog's footer. It cannot be cancelled while the change is being sent. */
export function ConfirmButtons({
  ready,
  applying,
  danger,
  onCancel,
  cancelLabel = 'Cancel',
  children,
}: Props): ReactNode {
  return (
    <>
      <Button disabled={applying} onClick={onCancel}>
        {cancelLabel}
      </Button>
      <Button type="submit" variant={danger ? 'danger' : 'primary'} disabled={!ready} busy={applying}>
        {children}
      </Button>
    </>
  );
}
