import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ProblemCallout } from '@/components/ui/callout';
import { Dialog } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import { Segmented } from '@/components/ui/segmented';
import { TextField } from '@/components/ui/text-field';
import { problemOf, requestJson } from '@/lib/client/request';
import type { Fit } from '@/lib/model/forecast/fit';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { apiPaths } from '@/lib/paths';
import { FitAnswer } from './fit-answer';
import { type Draft, EMPTY_DRAFT, ManifestField, questionOf, RequestFields } from './fit-fields';

/** What the page that opens the form knows already. */
export interface FitPlace {
  queue?: string | undefined;
  /** Those to choose from. Without any, one can be typed. */
  namespaces: string[];
  clusters: string[];
}

const MODES = [
  { value: 'requests', label: 'Requests' },
  { value: 'manifest', label: 'Manifest' },
] as const;

function OneOf({
  label,
  choices,
  value,
  onChange,
}: {
  label: string;
  choices: string[];
  value: string;
  onChange: (value: string) => void;
}): ReactNode {
  if (choices.length < 2) return null;
  return (
    <label className="block">
      <span className="mb-1.5 block font-medium">{label}</span>
      <select value={value} onChange={(event) => onChange(event.target.value)} className="field">
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    </label>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'start' });
}

export function FitDialog({ queue, namespaces, clusters }: FitPlace): ReactNode {
  const showDialog = useShowDialog();
  const [draft, setDraft] = useState({
    ...EMPTY_DRAFT,
    namespace: namespaces[0] ?? '',
    cluster: clusters[0] ?? '',
  });
  const { mutate, reset, data, error, isPending } = useMutation({
    mutationFn: () =>
      requestJson<Fit>(apiPaths.fit(draft.cluster || undefined), {
        body: { ...questionOf(draft), queue, defaultNamespace: draft.namespace.trim() || undefined },
      }),
  });
  // An answer must not stand under a question that it is not the answer to.
  const change = (part: Partial<Draft & typeof draft>): void => {
    setDraft({ ...draft, ...part });
    reset();
  };
  const close = (): void => showDialog(null);
  const where = queue
    ? `In ${queueLabel(queue)}. `
    : namespaces.length === 1
      ? `In ${draft.namespace}. `
      : '';
  const Fields = draft.mode === 'manifest' ? ManifestField : RequestFields;
  return (
    <Dialog
      title="Would it fit?"
      subtitle={`${where}Nothing is created.`}
      onClose={close}
      onSubmit={() => !isPending && mutate()}
      footer={
        <>
          <Button onClick={close}>Done</Button>
          <Button type="submit" variant="primary" busy={isPending}>
            Check
          </Button>
        </>
      }
    >
      <div className="flex">
        <Segmented
          label="Describe the job by"
          options={MODES}
          value={draft.mode}
          onChange={(mode) => change({ mode })}
        />
      </div>
      <Fields draft={draft} onChange={change} />
      {namespaces.length === 0 && (
        <TextField
          label="Namespace"
          placeholder="Optional"
          value={draft.namespace}
          onChange={(event) => change({ namespace: event.target.value })}
        />
      )}
      <OneOf
        label="Namespace"
        choices={namespaces}
        value={draft.namespace}
        onChange={(namespace) => change({ namespace })}
      />
      <OneOf
        label="Cluster"
        choices={clusters}
        value={draft.cluster}
        onChange={(cluster) => change({ cluster })}
      />
      {error && (
        <div ref={reveal}>
          <ProblemCallout title="Could not check it" problem={problemOf(error)} />
        </div>
      )}
      <div role="status" aria-label="Answer">
        {data && (
          <div ref={reveal} className="scroll-mt-4 space-y-5 border-t pt-4">
            <FitAnswer fit={data} />
          </div>
        )}
      </div>
    </Dialog>
  );
}
