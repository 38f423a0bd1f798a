import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import type { Tone } from '@/components/ui/tone';
import {
  admissionInWords,
  asksInWords,
  flavorsInWords,
  generalRefusals,
  jobTitle,
  victimsInWords,
} from '@/lib/client/fit';
import type { Fit, JobFit, QueueFit } from '@/lib/model/forecast/fit';
import { type Verdict, VERDICT_TITLES } from '@/lib/model/forecast/verdict';
import { queueLabel } from '@/lib/model/queues/queue-id';

const TONES: Record<Verdict, Tone> = {
  now: 'green',
  later: 'amber',
  unknown: 'grey',
  never: 'red',
  refused: 'red',
};

function VerdictBadge({ verdict }: { verdict: Verdict }): ReactNode {
  return (
    <Badge tone={TONES[verdict]} mark="dot">
      {VERDICT_TITLES[verdict]}
    </Badge>
  );
}

function QueueAnswer({ fit }: { fit: QueueFit }): ReactNode {
  const { queue, verdict, message, borrows } = fit;
  const isAdmitted = borrows !== undefined;
  const facts = Object.entries({
    Flavor: flavorsInWords(fit),
    Borrows: isAdmitted && (borrows ? 'Yes, from its cohort' : 'No'),
    Preempts: isAdmitted && (victimsInWords(fit) || 'Nothing'),
    Admission: admissionInWords(fit),
  }).filter(([, value]) => value);
  return (
    <li className="space-y-1 px-3 py-2.5">
      <div className="flex items-start justify-between gap-3">
        <span className="min-w-0 font-medium">{queueLabel(queue)}</span>
        <VerdictBadge verdict={verdict} />
      </div>
      <p className="text-soft">{message}</p>
      {facts.length > 0 && (
        <dl className="grid grid-cols-[5rem_1fr] gap-x-2 gap-y-0.5">
          {facts.map(([name, value]) => (
            <div key={name} className="contents">
              <dt className="text-dim">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
    </li>
  );
}

function QueueAnswers({
  label,
  fits,
  titled,
}: {
  label: string;
  fits: QueueFit[];
  titled?: boolean;
}): ReactNode {
  if (fits.length === 0) return null;
  return (
    <div>
      {titled && <h4 className="text-dim mb-1.5 text-xs font-medium">{label}</h4>}
      <ul aria-label={label} className="divide-y rounded-lg border">
        {fits.map((fit) => (
          <QueueAnswer key={fit.queue} fit={fit} />
        ))}
      </ul>
    </div>
  );
}

function JobAnswer({ job }: { job: JobFit }): ReactNode {
  const chosen = job.queues.filter((one) => one.chosen);
  return (
    <div className="space-y-3 wrap-anywhere">
      <div>
        <div className="flex items-start justify-between gap-3">
          <h3 className="min-w-0 font-semibold">{jobTitle(job)}</h3>
          {job.verdict !== chosen[0]?.verdict && <VerdictBadge verdict={job.verdict} />}
        </div>
        <p className="text-dim">{asksInWords(job)}</p>
      </div>
      {generalRefusals(job).map(({ code, message }) => (
        <Callout key={code} tone="red">
          {message}
        </Callout>
      ))}
      <QueueAnswers label="Its queue" fits={chosen} />
      <QueueAnswers
        titled
        label={chosen.length > 0 ? 'Other queues' : 'Queues, the best first'}
        fits={job.queues.filter((one) => !one.chosen)}
      />
      <ul className="text-dim space-y-1 text-xs empty:hidden">
        {job.accepted && job.dryRun === 'passed' && <li>The cluster accepted it in a dry run.</li>}
        {job.notes.map(({ code, message }) => (
          <li key={code}>{message}</li>
        ))}
      </ul>
    </div>
  );
}

export function FitAnswer({ fit: { jobs, notes } }: { fit: Fit }): ReactNode {
  return (
    <>
      {notes.map(({ code, message }) => (
        <Callout key={code} tone="grey">
          {message}
        </Callout>
      ))}
      {jobs.map((job, index) => (
        <JobAnswer key={index} job={job} />
      ))}
    </>
  );
}
