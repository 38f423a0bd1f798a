import { type ReactNode, useState } from 'react';
import { Segmented } from '@/components/ui/segmented';
import { useQuotaChoices, useQuotaForm } from '@/lib/client/quota';
import { askedIn, typedFrom } from '@/lib/client/quota-form';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { QuotaChoices, QuotaForm } from '@/lib/model/quota/change';
import { apiPaths } from '@/lib/paths';
import { ChangeDialog } from './change-dialog';
import { LoadingDialog } from './loading-dialog';
import { useMove } from './move-fields';
import { QuotaFields } from './quota-fields';
import { useUntil } from './until-field';

const MODES = [
  { value: 'set', label: 'Set values' },
  { value: 'move', label: 'Move quota' },
] as const;

function titleOf(id: string): string {
  return `Change the quota of ${queueLabel(id)}`;
}

function Form({ form, choices }: { form: QuotaForm; choices: QuotaChoices }): ReactNode {
  const { id: queue, fields, terms } = form;
  const [first] = useState(() => typedFrom(fields, terms));
  const [typed, setTyped] = useState(first);
  const [mode, setMode] = useState<'set' | 'move'>('set');
  const [until, moving] = [useUntil(), useMove(form, first.lines, choices)];
  const asked = askedIn(typed, terms);
  const changes = asked
    ? [...asked.figures, asked.settings].filter((one) => Object.keys(one).length > 0)
    : [];
  const bodies = {
    set: changes.length > 0 ? { changes: changes.map((one) => ({ queue, ...one })) } : undefined,
    move: moving.move && { moves: [moving.move] },
  };
  const isFaulty = !until.asked || (mode === 'set' && !asked);
  return (
    <ChangeDialog
      title={titleOf(queue)}
      cluster={choices.cluster}
      url={apiPaths.quotaChanges(choices.cluster)}
      body={bodies[mode] && until.asked && { ...bodies[mode], ...until.asked }}
      idle={
        isFaulty
          ? 'Complete the form to see the effect.'
          : 'The effect on live work appears here as you type.'
      }
      verb={mode === 'set' ? 'Change quota' : 'Move quota'}
    >
      {first.lines.length > 0 && (
        <div className="flex">
          <Segmented label="Kind of change" options={MODES} value={mode} onChange={setMode} />
        </div>
      )}
      {mode === 'set' ? <QuotaFields typed={typed} onChange={setTyped} choices={choices} /> : moving.fields}
      {until.field}
    </ChangeDialog>
  );
}

/** `id` is that of a queue with quota of its own, or of a cohort. */
export function QuotaDialog({ id, cluster }: { id: string; cluster: string }): ReactNode {
  const [form, all] = [useQuotaForm(id, cluster), useQuotaChoices()];
  const choices = all.data?.find((one) => one.cluster === cluster && one.scheduler === form.data?.scheduler);
  return form.data && choices ? (
    <Form form={form.data} choices={choices} />
  ) : (
    <LoadingDialog title={titleOf(id)} error={form.error ?? all.error} />
  );
}
