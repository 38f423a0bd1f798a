import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { CodeBlock } from '@/components/ui/code-block';
import { Dialog } from '@/components/ui/dialog';
import { useShowDialog } from '@/components/ui/dialog-host';
import { Disclosure } from '@/components/ui/disclosure';
import { SelectField, TextField } from '@/components/ui/text-field';
import { useQuotaChoices, useQuotaForm } from '@/lib/client/quota';
import { askedIn, newLine, typedFrom, type TypedQuota } from '@/lib/client/quota-form';
import { problemOf } from '@/lib/client/request';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { CreateAnswer, QuotaChoices } from '@/lib/model/quota/change';
import { apiPaths } from '@/lib/paths';
import { ChangeDialog } from './change-dialog';
import { LoadingDialog } from './loading-dialog';
import { QuotaFields } from './quota-fields';

const TITLE = 'Create a queue';
const CHECK_TONES = { ok: 'green', warning: 'amber', failed: 'red' } as const;

function Created({
  answer: { outcome, creates, checks, sampleJob, manifest },
}: {
  answer: CreateAnswer;
}): ReactNode {
  const showDialog = useShowDialog();
  const close = (): void => showDialog(null);
  const name = queueLabel(creates[0] ?? '');
  return (
    <Dialog title={`Created ${name}`} onClose={close} footer={<Button onClick={close}>Done</Button>}>
      {outcome !== 'done' && (
        <Callout tone="amber">
          The controller has yet to report on it, so it has not been checked. Activity follows it.
        </Callout>
      )}
      {checks.map(({ subject, status, message }) => (
        <Callout key={subject} tone={CHECK_TONES[status]} title={`${subject}:`}>
          {message}
        </Callout>
      ))}
      <div>
        <p className="mb-1.5 font-medium">A job to try it with, by kubectl create -f</p>
        <CodeBlock label="the job" text={sampleJob} />
      </div>
      <Disclosure summary="Its manifests, to keep in git">
        <CodeBlock label="the manifests" text={manifest} />
      </Disclosure>
    </Dialog>
  );
}

/** Where flavors exist, a queue without quota of these admits nearly nothing. */
function blankOf({ fields, flavors }: QuotaChoices): TypedQuota {
  const lines =
    flavors?.length === 1 ? ['cpu', 'memory'].map((name) => newLine(fields, flavors[0], name)) : [];
  return { ...typedFrom(fields, []), lines };
}

function Form({ all }: { all: [QuotaChoices, ...QuotaChoices[]] }): ReactNode {
  const showDialog = useShowDialog();
  const [team, setTeam] = useState({
    place: '0',
    name: '',
    namespaces: '',
    copyOf: '',
    allNamespaces: false,
  });
  const [edited, setEdited] = useState<TypedQuota>();
  const choices = all[Number(team.place)] ?? all[0];
  const { cluster, scheduler, fields, makesLocalQueues } = choices;
  const original = useQuotaForm(team.copyOf || undefined, cluster);
  const terms = original.data?.terms ?? [];
  const typed = edited ?? (original.data ? typedFrom(fields, terms) : blankOf(choices));
  const start = (from: Partial<typeof team>): void => {
    setTeam({ ...team, ...from });
    setEdited(undefined);
  };
  const asked = askedIn(typed, terms);
  const [name, namespaces] = [team.name.trim(), team.namespaces.split(/[\s,;]+/).filter(Boolean)];
  const isWhole =
    name &&
    asked &&
    !(team.copyOf && !original.data) &&
    (!makesLocalQueues || team.allNamespaces || namespaces.length > 0);
  const body = {
    scheduler,
    name,
    namespaces,
    allNamespaces: team.allNamespaces,
    copyOf: team.copyOf || undefined,
  };
  const several = all.some((one) => one.cluster !== cluster);
  return (
    <ChangeDialog<CreateAnswer>
      title={TITLE}
      cluster={cluster}
      url={apiPaths.newQueue(cluster)}
      body={isWhole ? { ...body, quota: asked.figures, ...asked.settings } : undefined}
      idle={`Give it a name${makesLocalQueues ? ', namespaces' : ''} and its quota to see what will be made.`}
      verb="Create queue"
      onApplied={(answer) => showDialog(<Created answer={answer} />)}
    >
      <div className="grid grid-cols-2 items-start gap-3">
        <TextField
          label="Name"
          value={team.name}
          onChange={(event) => setTeam({ ...team, name: event.target.value })}
        />
        <SelectField
          label="Start from"
          options={[
            ['', 'Blank'],
            ...choices.queues
              .filter((id) => !id.startsWith('cohort:'))
              .map((id) => [id, queueLabel(id)] as const),
          ]}
          value={team.copyOf}
          onChange={(copyOf) => start({ copyOf })}
        />
        {all.length > 1 && (
          <SelectField
            label="Kind"
            options={all.map((one, index) => [
              String(index),
              `${one.title} ${one.kind}${several ? ` in ${one.cluster}` : ''}`,
            ])}
            value={team.place}
            onChange={(place) => start({ place, copyOf: '' })}
          />
        )}
        <TextField
          label="Namespaces"
          placeholder="team-a, team-b"
          hint={makesLocalQueues ? 'Each gets a LocalQueue of that name.' : 'Optional, for the sample job.'}
          value={team.namespaces}
          onChange={(event) => setTeam({ ...team, namespaces: event.target.value })}
        />
      </div>
      {makesLocalQueues && (
        <label className="flex w-fit cursor-pointer items-center gap-2">
          <Checkbox
            checked={team.allNamespaces}
            onChange={(allNamespaces) => setTeam({ ...team, allNamespaces })}
          />
          Admit other namespaces too
        </label>
      )}
      {original.error && (
        <ProblemCallout title="Could not read the queue to copy" problem={problemOf(original.error)} />
      )}
      <QuotaFields
        key={`${team.place} ${original.data?.id}`}
        typed={typed}
        onChange={setEdited}
        choices={choices}
      />
    </ChangeDialog>
  );
}

export function CreateDialog(): ReactNode {
  const { data: [first, ...others] = [], error } = useQuotaChoices();
  return first ? <Form all={[first, ...others]} /> : <LoadingDialog title={TITLE} error={error} />;
}
