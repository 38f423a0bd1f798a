import { type ReactNode, useId } from 'react';

interface Props<Value extends string> {
  label: string;
  /** `name` is for a screen reader, where `label` is an abbreviation. */
  options: readonly { value: Value; label: string; name?: string; title?: string }[];
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** One of a few short options, side by side. */
export function Segmented<Value extends string>({
  label,
  options,
  value,
  onChange,
}: Props<Value>): ReactNode {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className="bg-hover flex flex-wrap gap-0.5 rounded-md p-0.5">
      {options.map((option) => (
        <label
          key={option.value}
          title={option.title}
          className="text-soft hover:text-ink has-checked:bg-surface has-checked:text-ink has-checked:shadow-card has-focus-visible:outline-accent relative flex h-7 items-center rounded px-2.5 font-medium has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            aria-label={option.name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
          <span className="max-w-48 truncate">{option.label}</span>
        </label>
      ))}
    </div>
  );
}
