import { borrowersInWords, preemptorsInWords, waitGaps, waitInWords } from '@/lib/client/quota-preview';
import { formatNumber } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { QuotaAnswer } from '@/lib/model/quota/change';
import {
  placeInWords,
  QUOTA_EFFECT_WORDING,
  QUOTA_EFFECTS,
  valueInWords,
} from '@/lib/model/quota/vocabulary';
import { whose } from '../act/preview';
import { headed, moment, section } from '../output/formats';

/** A table with its heading first, or else sentences. */
interface Part {
  title: string;
  rows?: string[][];
  lines?: string[];
}

function partsOf(preview: QuotaAnswer): Part[] {
  const { changes, creates, impact, waits = [], warnings, refusals, offers } = preview;
  const messages = (notices: { message: string }[]): string[] => notices.map(({ message }) => message);
  const effects = QUOTA_EFFECTS.flatMap((effect) => {
    const work = impact?.[effect];
    return work ? [[QUOTA_EFFECT_WORDING[effect].label, formatNumber(work.count), whose(work)]] : [];
  });
  const isQuiet = impact && effects.length === 0 && !warnings.some(({ code }) => code === 'notModelled');
  const parts: Part[] = [
    { title: 'Refused', lines: messages(refusals) },
    { title: 'New', lines: creates },
    {
      title: 'Changes',
      rows: [
        ['Queue', 'Value', 'From', 'To'],
        ...changes.map((one) => [
          queueLabel(one.queue),
          placeInWords(one),
          valueInWords(one, one.from),
          valueInWords(one, one.to),
        ]),
      ],
    },
    {
      title: 'Workloads',
      rows: [['Effect', 'Count', 'Which'], ...effects],
      lines: [
        ...(impact || refusals.length > 0 ? [] : ['They cannot all be read, so the effect is unknown.']),
        ...(isQuiet && changes.length + creates.length > 0
          ? ['None starts, is stopped or is put at risk now.']
          : []),
        ...preemptorsInWords(preview),
        ...borrowersInWords(preview),
      ],
    },
    {
      title: 'Wait in the middle of the line, estimated',
      rows: [
        ['Queue', 'Waiting', 'Before', 'After'],
        ...waits.map((one) => [
          queueLabel(one.queue),
          formatNumber(one.waiting),
          waitInWords(one.before),
          waitInWords(one.after),
        ]),
      ],
      lines: waitGaps(preview),
    },
    { title: 'Warnings', lines: messages(warnings) },
    { title: 'Accepted by the cluster, but seldom meant', lines: offers.map(({ label }) => label) },
  ];
  return parts.map(({ rows = [], ...part }) => ({ ...part, rows: rows.length > 1 ? rows : [] }));
}

export function previewLines(preview: QuotaAnswer): string[] {
  const { summary, until, patches } = preview;
  return [
    until ? `${summary} It is put back at ${moment(until)}.` : summary,
    ...partsOf(preview).flatMap(({ title, rows: [heading, ...rows] = [], lines = [] }) =>
      section(title, [
        ...(heading
          ? headed(
              heading.map((one) => one.toUpperCase()),
              rows,
            )
          : []),
        ...lines.map((line) => `- ${line}`),
      ]),
    ),
    ...section(
      'The patch for git, under "patches" in a kustomization',
      patches.flatMap(({ patch }) => patch.trimEnd().split('\n')),
    ),
  ];
}

/** As character references, so that a name can neither format the page nor mention anyone. */
function asMarkdown(text: string): string {
  return text
    .replace(/[\\`*_[\]<>|&~#!$]/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replaceAll('@', '@&#8203;');
}

export function previewMarkdown(preview: QuotaAnswer): string[] {
  const row = (cells: string[]): string => `| ${cells.map(asMarkdown).join(' | ')} |`;
  return [
    `## ${asMarkdown(preview.summary)}`,
    ...partsOf(preview).flatMap(({ title, rows: [heading, ...rows] = [], lines = [] }) => {
      const table = heading ? ['', row(heading), row(heading.map(() => '---')), ...rows.map(row)] : [];
      const list = lines.length > 0 ? ['', ...lines.map((line) => `- ${asMarkdown(line)}`)] : [];
      return table.length + list.length > 0 ? ['', `### ${title}`, ...table, ...list] : [];
    }),
  ];
}
