import { type ReactNode, useState } from 'react';
import { ReasonField } from '@/components/actions/confirm-fields';
import { useConfirmation } from '@/components/actions/use-confirmation';
import { ACTIONS } from '@/components/actions/wording';
import { describeSelector } from '@/components/stops/wording';
import { Segmented } from '@/components/ui/segmented';
import { type Days, pickedOf, readRepeat, TIME_NAMES, type TypedClock } from '@/lib/client/repeat';
import { createSchedule, editSchedule } from '@/lib/client/schedules';
import type { ActionOptions } from '@/lib/model/actions/action';
import { localZone } from '@/lib/model/common/time-zone';
import { plural } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { Schedule, ScheduleAnswer } from '@/lib/model/stops/schedule';
import { STOP_ACTIONS, type StopAction } from '@/lib/model/stops/vocabulary';
import { ChangeDialog, useOnSaved } from './change-dialog';
import { type Picked, QueuePicker } from './queue-picker';
import { ClockFields, DaysFields, Field, ZoneField } from './repeat-fields';

interface Props {
  /** The schedule to edit. */
  held?: Schedule;
  /** For a new one: what was chosen before the dialog opened. */
  queues?: readonly { id: string; cluster: string }[];
  action?: StopAction;
}

const ACTION_OPTIONS = STOP_ACTIONS.map((value) => ({ value, label: ACTIONS[value].verb }));
const FRESH: { days: Days; typed: TypedClock } = {
  days: { by: 'week', weekdays: [2] },
  typed: { start: '', drainAt: '', until: '' },
};

export function ScheduleDialog({ held, queues = [], action: chosen = 'hold' }: Props): ReactNode {
  const [first] = useState(() => (held ? pickedOf(held) : FRESH));
  const [days, setDays] = useState(first.days);
  const [typed, setTyped] = useState(first.typed);
  const [timeZone, setTimeZone] = useState(() => held?.timeZone ?? localZone());
  const [action, setAction] = useState(held?.action ?? chosen);
  const [name, setName] = useState('');
  const [picked, setPicked] = useState<Picked>({
    cluster: held?.cluster ?? queues[0]?.cluster,
    ids: held?.queues ?? queues.map(({ id }) => id),
  });

  const { repeat, errors } = readRepeat(days, action === 'hold' ? typed : { ...typed, drainAt: '' });
  const lacking = [
    picked.ids.length === 0 && !held?.selector && 'Pick the queues',
    days.by === 'week' && days.weekdays.length === 0 && 'Pick a day',
    !repeat && 'Give the times',
  ].find(Boolean);
  const asHeld = days === first.days && typed.start === first.typed.start ? held : undefined;
  const fields = repeat && {
    ...repeat,
    schedule: asHeld?.schedule ?? repeat.schedule,
    timeZone,
    action,
    queues: held?.selector ? undefined : picked.ids,
  };
  const send = ({ dryRun, plan, reason, consent }: ActionOptions): Promise<ScheduleAnswer> => {
    const request = { ...(fields as NonNullable<typeof fields>), dryRun, plan, reason, consent };
    const clear = (['drainAfter', 'weeks'] as const).filter((field) => !request[field]);
    return held
      ? editSchedule(held, { ...request, clear })
      : createSchedule(picked.cluster ?? '', { ...request, name: name.trim() || undefined });
  };
  const verb = held ? 'Save' : 'Create';
  const [only, ...others] = picked.ids;
  const confirmation = useConfirmation({
    phrase: only && others.length === 0 ? queueLabel(only) : plural(picked.ids.length, 'queue'),
    input: lacking ? null : [fields, picked.cluster, name],
    initial: { reason: held?.reason, consent: held?.consent },
    preview: send,
    apply: send,
    onApplied: useOnSaved(verb),
  });
  return (
    <ChangeDialog
      verb={verb}
      title={held ? 'Edit this schedule' : 'New schedule'}
      subtitle={
        held ? `QueueStopSchedule ${held.name}` : 'A stop that repeats. Tenants are warned of each window'
      }
      confirmation={confirmation}
      lacking={lacking ? `${lacking} to see the next five windows, and what each would cost.` : undefined}
    >
      <div className="flex">
        <Segmented label="Action" options={ACTION_OPTIONS} value={action} onChange={setAction} />
      </div>
      {held?.selector ? (
        <p className="wrap-anywhere">{describeSelector(held.selector)}</p>
      ) : (
        <QueuePicker picked={picked} fixedCluster={held !== undefined} onChange={setPicked} />
      )}
      <ReasonField confirmation={confirmation} />
      <DaysFields days={days} timeZone={timeZone} cron={repeat?.schedule} onChange={setDays} />
      <ClockFields
        fields={TIME_NAMES.filter(
          (field) => (field !== 'start' || days.by !== 'cron') && (field !== 'drainAt' || action === 'hold'),
        )}
        typed={typed}
        errors={errors}
        onChange={setTyped}
      />
      <div className="flex gap-3 max-sm:flex-col">
        <ZoneField value={timeZone} onChange={setTimeZone} />
        {!held && (
          <Field label="Name">
            <input
              value={name}
              placeholder="Optional"
              autoCapitalize="none"
              spellCheck={false}
              onChange={({ target }) => setName(target.value.toLowerCase().replaceAll(' ', '-'))}
              className="field"
            />
          </Field>
        )}
      </div>
    </ChangeDialog>
  );
}
