import { formatAmounts } from '@/lib/client/format';
import type { EffectSummary, Impact, Preview } from '@/lib/model/action';
import type { StopTimes } from '@/lib/model/stop';
import { type Effect, EFFECTS } from '@/lib/model/vocabulary';
import { formatNumber, listed } from '@/lib/model/words';
import { fields, moment, section, table } from '../output/formats';
import { referenceTo } from '../queue-names';

const FATES: Record<Effect, string> = {
  lost: 'lost for good',
  cancelled: 'cancelled',
  stranded: 'stranded',
  evicted: 'evicted',
  atRisk: 'at risk',
  losesReservation: 'losing a reservation',
  frozen: 'frozen',
  blocks: 'in the way',
  waits: 'left waiting',
  keepsRunning: 'left running',
  resumed: 'resumed',
  mayStart: 'free to start',
};

function whose({ sample, count }: EffectSummary): string {
  const names = sample.map(({ namespace, name, owner }) => `${namespace}/${owner?.name ?? name}`);
  return names.length > 0 ? listed(names, 3, count) : '';
}

function impactLines(impact: Impact | null): string[] {
  if (!impact) return ['They cannot be read, so the cost is unknown.'];
  const felt = EFFECTS.filter((effect) => impact[effect].count > 0);
  return table(
    felt.map((effect) => [`${formatNumber(impact[effect].count)} ${FATES[effect]}`, whose(impact[effect])]),
  );
}

/** The exact instants, in this machine's zone and in UTC. */
export function timeLines({ start, drainAt, until }: StopTimes): string[] {
  const exact = (time: string | null | undefined): string | undefined =>
    time ? `${moment(time)}, ${time.replace('.000Z', 'Z')}` : undefined;
  return fields({ Starts: exact(start), Drains: exact(drainAt), Until: exact(until) });
}

export function previewLines(preview: Preview, given: readonly string[] = []): string[] {
  const { summary, impact, freed, runningHoursAtRisk, followers, warnings, offers } = preview;
  const hours = runningHoursAtRisk >= 0.05 ? runningHoursAtRisk.toFixed(1) : undefined;
  const others = followers.map(({ id }) => referenceTo(id));
  return [
    summary,
    ...section('Workloads', impactLines(impact)),
    ...section(
      'Also',
      fields({
        Frees: formatAmounts(freed),
        'Running hours at risk': hours,
        'Queues that follow': listed(others, 5),
      }),
    ),
    ...section(
      'Warnings',
      warnings.map(({ message }) => `- ${message}`),
    ),
    ...section(
      'With your consent',
      offers.flatMap(({ consent, label }) =>
        given.includes(consent) ? [] : `--consent ${consent}: ${label}`,
      ),
    ),
  ];
}
