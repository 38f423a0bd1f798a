import { outlookInWords } from '@/lib/client/forecast';
import { formatAmounts } from '@/lib/client/format';
import type { AffectedJob, EffectSummary, Impact, Preview } from '@/lib/model/actions/action';
import { formatNumber, listed, plural } from '@/lib/model/common/words';
import type { StopTimes } from '@/lib/model/stops/stop';
import { type Effect, EFFECTS } from '@/lib/model/vocabulary';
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

const NAMED = { jobs: 3, services: 10 };

/** "Job team-a/train", "Deployment serving/web (4 replicas)". */
function nameOf({ kind, namespace, name, service, count }: AffectedJob): string {
  const size = count > 1 ? ` (${plural(count, service ? 'replica' : 'workload')})` : '';
  return `${kind} ${namespace}/${name}${size}`;
}

/** Services come first, and more of them are named, as they do not end by themselves. */
export function whose({ jobs, count }: EffectSummary): string {
  const services = jobs.filter(({ service }) => service).length;
  const named = jobs.slice(0, Math.max(NAMED.jobs, Math.min(services, NAMED.services)));
  const others = named.reduce((left, job) => left - job.count, count);
  return named.length > 0 ? listed(named.map(nameOf), named.length, named.length + others) : '';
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
    ...section('Estimates', fields(outlookInWords(preview.outlook ?? {}, Date.now()))),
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
