import {
  admissionInWords,
  asksInWords,
  flavorsInWords,
  generalRefusals,
  jobTitle,
  victimsInWords,
} from '@/lib/client/fit';
import { isEstimate } from '@/lib/client/forecast';
import { formatNumber } from '@/lib/model/common/words';
import type { JobFit, QueueFit } from '@/lib/model/forecast/fit';
import { VERDICT_TITLES } from '@/lib/model/forecast/verdict';
import { referenceTo } from '../queue-names';
import { fields, headed, section } from './formats';

function chosenFields(fit: QueueFit): Record<string, string | undefined> {
  const isAdmitted = fit.borrows !== undefined;
  return {
    Queue: referenceTo(fit.queue),
    Answer: fit.message,
    Flavor: flavorsInWords(fit),
    Borrows: isAdmitted ? (fit.borrows ? 'yes' : 'no') : undefined,
    Preempts: isAdmitted ? victimsInWords(fit) || 'nothing' : undefined,
    Admission: admissionInWords(fit),
  };
}

function row(fit: QueueFit): string[] {
  const { queue, verdict, borrows, preempts, message, forecast } = fit;
  return [
    referenceTo(queue),
    VERDICT_TITLES[verdict],
    flavorsInWords(fit) || '-',
    borrows === undefined ? '-' : borrows ? 'yes' : 'no',
    preempts ? formatNumber(preempts.count) : '-',
    isEstimate(forecast) ? `${message} Admission: ${admissionInWords(fit)}` : message,
  ];
}

export function fitLines(job: JobFit): string[] {
  const chosen = job.queues.find((one) => one.chosen);
  const others = job.queues.filter((one) => one !== chosen);
  return [
    `${jobTitle(job)}: ${VERDICT_TITLES[job.verdict].toLowerCase()}`,
    ...generalRefusals(job).map(({ message }) => `  ${message}`),
    '',
    ...fields({
      'Asks for': asksInWords(job),
      ...(chosen && chosenFields(chosen)),
      'Dry run': job.kind && job.dryRun,
    }),
    ...section(
      chosen ? 'Other queues' : 'Queues',
      headed(['QUEUE', 'ANSWER', 'FLAVOR', 'BORROWS', 'PREEMPTS', 'DETAIL'], others.map(row)),
    ),
    ...section(
      'Notes',
      job.notes.map(({ message }) => message),
    ),
  ];
}
