import { type ReactNode, useEffect, useEffectEvent, useId, useState } from 'react';
import { useView } from '@/lib/client/live';
import { useFacets } from '@/lib/client/workloads';
import { formatNumber } from '@/lib/model/common/words';
import type { Workload } from '@/lib/model/workloads/workload';

const TYPING_PAUSE_MS = 350;
const MAX_SUGGESTIONS = 200;

interface FieldProps {
  label: string;
  hint: string;
  error: string | undefined;
  /** Value to description. */
  suggestions: Map<string, string>;
  /** Called with nothing as soon as the text changes, and with the text once typing pauses. */
  onChange: (text: string) => void;
}

function SuggestingField({ label, hint, error, suggestions, onChange }: FieldProps): ReactNode {
  const listId = useId();
  const [text, setText] = useState('');
  const report = useEffectEvent(onChange);
  useEffect(() => {
    const pause = setTimeout(() => report(text.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(pause);
  }, [text]);
  return (
    <div>
      <label className="block">
        <span className="mb-1.5 flex flex-wrap justify-between gap-x-4">
          <span className="font-medium">{label}</span> <span className="text-dim">{hint}</span>
        </span>
        <input
          list={listId}
          value={text}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          aria-invalid={Boolean(error)}
          onChange={({ target }) => {
            setText(target.value);
            onChange('');
          }}
          className="field"
        />
        <datalist id={listId}>
          {[...suggestions].slice(0, MAX_SUGGESTIONS).map(([value, description]) => (
            <option key={value} value={value} label={description} />
          ))}
        </datalist>
      </label>
      {error && (
        <p role="alert" className="text-red mt-1 text-xs wrap-anywhere">
          {error}
        </p>
      )}
    </div>
  );
}

interface Props {
  /** Undefined for a filter. */
  workloads: Workload[] | undefined;
  cluster: string | undefined;
  /** Why the text cannot be used. */
  error: string | undefined;
  onChange: (text: string) => void;
}

export function QueueField({ workloads, error, onChange }: Props): ReactNode {
  const near = (useView('queues').data?.queues ?? []).filter(
    ({ id, namespace }) =>
      namespace && (workloads?.some((one) => one.namespace === namespace && one.queue !== id) ?? true),
  );
  const suggestions = new Map(near.map(({ name, state }) => [name, workloads ? state : '']));
  return (
    <SuggestingField
      label="New queue"
      hint="In the workload’s own namespace"
      error={error}
      suggestions={suggestions}
      onChange={onChange}
    />
  );
}

export function PriorityField({ workloads, cluster, error, onChange }: Props): ReactNode {
  const classes = (useFacets(cluster)?.priorityClasses ?? []).filter(
    ({ scheduler }) => workloads?.some((one) => one.scheduler === scheduler) ?? true,
  );
  const suggestions = new Map(classes.map(({ name, value }) => [name, formatNumber(value)]));
  return (
    <SuggestingField
      label="New priority"
      hint="A priority class, or a whole number"
      error={error}
      suggestions={suggestions}
      onChange={onChange}
    />
  );
}
