import { Check, Minus } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  checked: boolean | 'mixed';
  onChange: (checked: boolean) => void;
  /** Unless a `<label>` is around it. */
  label?: string;
}

export function Checkbox({ checked, onChange, label }: Props): ReactNode {
  const Mark = checked === 'mixed' ? Minus : Check;
  return (
    <span className="relative flex size-4 shrink-0">
      <input
        type="checkbox"
        aria-label={label}
        checked={checked === true}
        ref={(input) => {
          if (input) input.indeterminate = checked === 'mixed';
        }}
        onChange={(event) => onChange(event.target.checked)}
        className="border-control bg-surface checked:border-accent checked:bg-accent indeterminate:border-accent indeterminate:bg-accent size-4 cursor-pointer appearance-none rounded border"
      />
      {checked && (
        <Mark
          aria-hidden
          strokeWidth={3}
          className="text-on-solid pointer-events-none absolute inset-0.5 size-3"
        />
      )}
    </span>
  );
}
