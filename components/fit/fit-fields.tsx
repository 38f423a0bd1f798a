import type { ReactNode } from 'react';
import { TextField, VERBATIM } from '@/components/ui/text-field';
import type { FitQuestion } from '@/lib/model/forecast/fit';

export interface Draft {
  mode: 'requests' | 'manifest';
  manifest: string;
  requests: string;
  pods: string;
  priorityClass: string;
}

export const EMPTY_DRAFT: Draft = {
  mode: 'requests',
  manifest: '',
  requests: '',
  pods: '1',
  priorityClass: '',
};

export function questionOf({ mode, manifest, requests, pods, priorityClass }: Draft): FitQuestion {
  if (mode === 'manifest') return { manifest };
  return { requests, pods: Number(pods || 1), priorityClass: priorityClass.trim() || undefined };
}

interface Props {
  draft: Draft;
  onChange: (change: Partial<Draft>) => void;
}

export function RequestFields({ draft, onChange }: Props): ReactNode {
  return (
    <>
      <TextField
        label="Requests of one pod"
        required
        placeholder="nvidia.com/gpu=8, cpu=32, memory=256Gi"
        value={draft.requests}
        onChange={(event) => onChange({ requests: event.target.value })}
      />
      <div className="grid grid-cols-[6rem_1fr] gap-3">
        <TextField
          label="Pods"
          type="number"
          min={1}
          value={draft.pods}
          onChange={(event) => onChange({ pods: event.target.value })}
        />
        <TextField
          label="Priority class"
          placeholder="Optional"
          value={draft.priorityClass}
          onChange={(event) => onChange({ priorityClass: event.target.value })}
        />
      </div>
    </>
  );
}

export function ManifestField({ draft, onChange }: Props): ReactNode {
  return (
    <label className="block">
      <span className="mb-1.5 block font-medium">YAML or JSON</span>
      <textarea
        {...VERBATIM}
        required
        rows={8}
        wrap="off"
        placeholder={'apiVersion: batch/v1\nkind: Job\n…'}
        value={draft.manifest}
        onChange={(event) => onChange({ manifest: event.target.value })}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && (event.ctrlKey || event.metaKey))
            event.currentTarget.form?.requestSubmit();
        }}
        className="field block font-mono text-xs"
      />
    </label>
  );
}
