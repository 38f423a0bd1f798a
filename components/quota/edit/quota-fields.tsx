import { Plus, X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Disclosure } from '@/components/ui/disclosure';
import { SelectField, TextField, VERBATIM } from '@/components/ui/text-field';
import { newLine, readFigure, readSetting, type TypedLine, type TypedQuota } from '@/lib/client/quota-form';
import { capitalize } from '@/lib/model/common/words';
import type { QuotaChoices } from '@/lib/model/quota/change';
import { type Figure, FIGURES, resourceInWords, type Setting, SETTINGS } from '@/lib/model/quota/vocabulary';

interface Props {
  typed: TypedQuota;
  onChange: (typed: TypedQuota) => void;
  choices: QuotaChoices;
}

function LineFields({
  line,
  onChange,
}: {
  line: TypedLine;
  onChange: (line: TypedLine | undefined) => void;
}): ReactNode {
  const id = useId();
  const [touched, setTouched] = useState<Figure[]>([]);
  const fields = Object.keys(line.figures) as Figure[];
  const errorOf = (field: Figure): string | undefined =>
    touched.includes(field) ? readFigure(line, field).error : undefined;
  const set = (field: Figure, text: string | null): void => {
    setTouched([...touched, field]);
    onChange({ ...line, figures: { ...line.figures, [field]: text } });
  };
  return (
    <div role="group" aria-label={resourceInWords(line)} className="px-3 py-2.5">
      <div className="flex items-center justify-between gap-2">
        <p className="wrap-anywhere">
          <span className="font-medium">{line.resource}</span> <span className="text-dim">{line.flavor}</span>
        </p>
        {line.added && (
          <Button
            variant="ghost"
            icon={X}
            aria-label="Remove"
            className="-my-1.5"
            onClick={() => onChange(undefined)}
          />
        )}
      </div>
      <div className="mt-1 grid grid-cols-3 gap-2">
        {fields.map((field) => {
          const { label, absent } = FIGURES[field];
          return (
            <div key={field} className="min-w-0">
              <label className="block">
                <span className="text-dim mb-0.5 block truncate text-xs">{label}</span>
                <input
                  {...VERBATIM}
                  value={line.figures[field] ?? ''}
                  aria-invalid={Boolean(errorOf(field))}
                  aria-describedby={`${id}-${field}`}
                  onChange={(event) => set(field, event.target.value)}
                  className="field aria-invalid:border-red tabular-nums"
                />
              </label>
              {absent && (
                <label className="text-soft mt-0.5 flex h-6 w-fit cursor-pointer items-center gap-1.5 text-xs">
                  <Checkbox
                    label={`${label}: ${absent}`}
                    checked={line.figures[field] === null}
                    onChange={(checked) => set(field, checked ? null : '')}
                  />
                  {capitalize(absent)}
                </label>
              )}
            </div>
          );
        })}
      </div>
      {fields.map((field) => (
        <p key={field} id={`${id}-${field}`} className="text-red text-xs wrap-anywhere">
          {errorOf(field) && `${FIGURES[field].label}: ${errorOf(field)}`}
        </p>
      ))}
    </div>
  );
}

function AddLine({ typed, onChange, choices: { flavors, resources, fields } }: Props): ReactNode {
  const [flavor, setFlavor] = useState(typed.lines[0]?.flavor ?? flavors?.[0]);
  const [text, setText] = useState('');
  const resource = text.trim();
  const has = (name: string): boolean =>
    typed.lines.some((line) => line.flavor === flavor && line.resource === name);
  const add = (): void => {
    if (!resource || has(resource)) return;
    onChange({ ...typed, lines: [...typed.lines, newLine(fields, flavor, resource)] });
    setText('');
  };
  return (
    <div className="flex items-end gap-2 *:not-last:flex-1">
      {flavors && <SelectField label="Flavor" options={flavors} value={flavor ?? ''} onChange={setFlavor} />}
      <TextField
        label="Another resource"
        value={text}
        suggestions={resources.filter((name) => !has(name))}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return;
          event.preventDefault();
          add();
        }}
      />
      <Button icon={Plus} disabled={!resource || has(resource)} onClick={add}>
        Add
      </Button>
    </div>
  );
}

function SettingField({ field, typed, onChange, choices }: Props & { field: Setting }): ReactNode {
  const { label, options } = SETTINGS[field];
  const value = typed.settings[field] ?? '';
  const set = (text: string): void => onChange({ ...typed, settings: { ...typed.settings, [field]: text } });
  if (options)
    return <SelectField label={label} options={options} value={value || options[0]} onChange={set} />;
  const isName = field === 'cohort' || field === 'parent';
  return (
    <TextField
      label={label}
      value={value}
      placeholder={isName ? 'None' : 'Default'}
      suggestions={isName ? choices.parents : undefined}
      error={readSetting(field, value).error}
      onChange={(event) => set(event.target.value)}
    />
  );
}

/** The figures of each resource, and the queue's place and policies. */
export function QuotaFields(props: Props): ReactNode {
  const { typed, onChange } = props;
  const settings = Object.keys(typed.settings) as Setting[];
  const fieldsOf = (some: Setting[]): ReactNode => (
    <div className="grid grid-cols-2 items-start gap-3">
      {some.map((field) => (
        <SettingField key={field} field={field} {...props} />
      ))}
    </div>
  );
  const policies = settings.filter((field) => SETTINGS[field].options);
  return (
    <>
      {typed.lines.length > 0 && (
        <div className="divide-y rounded-lg border">
          {typed.lines.map((line) => (
            <LineFields
              key={`${line.flavor} ${line.resource}`}
              line={line}
              onChange={(next) =>
                onChange({
                  ...typed,
                  lines: typed.lines.flatMap((one) => (one === line ? (next ?? []) : one)),
                })
              }
            />
          ))}
        </div>
      )}
      <AddLine {...props} />
      {fieldsOf(settings.filter((field) => !policies.includes(field)))}
      {policies.length > 0 && <Disclosure summary="Queueing and preemption">{fieldsOf(policies)}</Disclosure>}
    </>
  );
}
