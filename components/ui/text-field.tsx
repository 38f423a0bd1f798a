import { type ComponentProps, type ReactNode, useId } from 'react';

export const VERBATIM = {
  autoComplete: 'off',
  autoCapitalize: 'none',
  autoCorrect: 'off',
  spellCheck: false,
};

interface Props extends ComponentProps<'input'> {
  label: string;
  error?: string | undefined;
  /** Beneath it, unless there is an error. */
  hint?: string | undefined;
  suggestions?: readonly string[] | undefined;
}

export function TextField({ label, error, hint, suggestions, ...input }: Props): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0">
      <label className="block">
        <span className="mb-1.5 block font-medium">{label}</span>
        <input
          {...VERBATIM}
          {...input}
          aria-invalid={Boolean(error)}
          aria-describedby={(error ?? hint) && `${id}-note`}
          list={suggestions && id}
          className="field"
        />
      </label>
      {suggestions && (
        <datalist id={id}>
          {suggestions.map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      )}
      {(error ?? hint) && (
        <p id={`${id}-note`} className={`mt-1 text-xs wrap-anywhere ${error ? 'text-red' : 'text-dim'}`}>
          {error ?? hint}
        </p>
      )}
    </div>
  );
}

interface SelectProps {
  label: string;
  /** A value, or a value with its label. */
  options: readonly (string | readonly [value: string, label: string])[];
  value: string;
  onChange: (value: string) => void;
}

export function SelectField({ label, options, value, onChange }: SelectProps): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0">
      <label htmlFor={id} className="mb-1.5 block font-medium">
        {label}
      </label>
      <select id={id} value={value} onChange={(event) => onChange(event.target.value)} className="field">
        {options
          .map((option) => (typeof option === 'string' ? [option, option] : option))
          .map(([one, text]) => (
            <option key={one} value={one}>
              {text}
            </option>
          ))}
      </select>
    </div>
  );
}
