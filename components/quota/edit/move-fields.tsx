import { type ReactNode, useState } from 'react';
import { SelectField, TextField } from '@/components/ui/text-field';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { QuotaChoices, QuotaForm, RequestedMove } from '@/lib/model/quota/change';
import { readAmount } from '@/lib/model/quota/typed-amount';
import { resourceInWords } from '@/lib/model/quota/vocabulary';
import type { TypedLine } from '@/lib/client/quota-form';

/** A cohort can have the name of a queue. */
export function optionOf(id: string): [string, string] {
  return [id, id.startsWith('cohort:') ? `${queueLabel(id)} (cohort)` : queueLabel(id)];
}

export function useMove(
  form: QuotaForm,
  lines: TypedLine[],
  choices: QuotaChoices,
): { fields: ReactNode; move: RequestedMove | undefined } {
  const [{ text, line, other, gives }, set] = useState({ text: '', line: '0', other: '', gives: 'gives' });
  const change = (part: Record<string, string>): void => set({ text, line, other, gives, ...part });
  const { flavor, resource = '' } = lines[Number(line)] ?? {};
  const { amount, error } = readAmount(resource, text);
  const [from, to] = gives === 'gives' ? [form.id, other] : [other, form.id];
  const name = queueLabel(form.id);
  return {
    move: amount && other && resource ? { from, to, flavor, resource, amount } : undefined,
    fields: (
      <div className="grid grid-cols-2 items-start gap-3">
        <TextField
          label="Amount"
          value={text}
          error={text ? error : undefined}
          onChange={(event) => change({ text: event.target.value })}
        />
        <SelectField
          label="Of"
          options={lines.map((one, index) => [String(index), resourceInWords(one)])}
          value={line}
          onChange={(value) => change({ line: value })}
        />
        <SelectField
          label="Direction"
          options={[
            ['gives', `From ${name} to`],
            ['takes', `To ${name} from`],
          ]}
          value={gives}
          onChange={(value) => change({ gives: value })}
        />
        <SelectField
          label="Other queue"
          options={[['', 'Choose one'], ...choices.queues.filter((id) => id !== form.id).map(optionOf)]}
          value={other}
          onChange={(value) => change({ other: value })}
        />
      </div>
    ),
  };
}
