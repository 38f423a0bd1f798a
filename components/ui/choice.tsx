import type { ReactNode } from 'react';

export interface ChoiceOption<Value extends string> {
  value: Value;
  label: string;
  description: string;
}

interface Props<Value extends string> {
  legend: string;
  options: readonly ChoiceOption<Value>[];
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** One of a few options, each with its consequence. */
export function Choice<Value extends string>({ legend, options, value, onChange }: Props<Value>): ReactNode {
  return (
    <fieldset>
      <legend className="mb-1.5 font-medium">{legend}</legend>
      <div className="divide-y overflow-hidden rounded-lg border">
        {options.map((option) => (
          <label
            key={option.value}
            className="has-checked:bg-accent-tint flex cursor-pointer gap-2.5 px-3 py-2"
          >
            <input
              type="radio"
              name={legend}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
              className="accent-accent mt-0.5 size-4 shrink-0"
            />
            <span>
              <span className="block font-medium">{option.label}</span>
              <span className="text-soft block text-xs">{option.description}</span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
