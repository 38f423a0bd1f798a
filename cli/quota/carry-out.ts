// Preview, ask, apply: what the commands that change quota or create a queue share.

import { type Command, InvalidArgumentError, Option } from 'commander';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { QuotaAnswer, QuotaChoices } from '@/lib/model/quota/change';
import { QUOTA_CONSENTS, type QuotaConsent } from '@/lib/model/quota/vocabulary';
import { confirmOn } from '../act/confirm';
import { withConnectionOptions } from '../backend';
import type { Api } from '../backend/api';
import { Failure } from '../failure';
import { repeated } from '../options';
import { isData, type OutputFlags, outputOption, printData } from '../output/formats';
import { note, say } from '../output/terminal';
import { type Named, resolveQueue } from '../queue-names';
import { previewLines } from './preview';

export interface ChangeFlags extends OutputFlags {
  reason?: string;
  dryRun?: boolean;
  yes?: boolean;
  consent?: QuotaConsent[];
}

interface Change {
  route: string;
  body: object;
  cluster?: string | undefined;
  /** What the question before it asks: "change", "the quota". */
  action: string;
  subject: string;
}

// More than a controller is given, so that its silence is reported and not merely awaited.
const WAIT_SECONDS = 120;

function consents(text: string, earlier: QuotaConsent[] = []): QuotaConsent[] {
  const given = repeated(text, []).map((word) =>
    QUOTA_CONSENTS.find((one) => one.toLowerCase() === word.toLowerCase()),
  );
  if (given.includes(undefined))
    throw new InvalidArgumentError(`The choices are ${QUOTA_CONSENTS.join(', ')}.`);
  return [...earlier, ...(given as QuotaConsent[])];
}

export function withChangeOptions(command: Command): Command {
  return withConnectionOptions(
    command
      .option('-m, --reason <text>', 'why; it is recorded')
      .addOption(
        new Option('--consent <what>', 'allow what the preview says is seldom meant').argParser(consents),
      )
      .option('--dry-run', 'show the effect, and change nothing')
      .option('-y, --yes', 'ask nothing')
      .addOption(outputOption()),
  );
}

/** Among the queues that have quota of their own, and the cohorts. */
export async function findHolders(api: Api, names: string[]): Promise<Named[]> {
  const { schedulers } = await api.get<{ schedulers: QuotaChoices[] }>('quota-choices');
  if (schedulers.length === 0) throw new Failure('forbidden', 'You may not list the queues that have quota.');
  const all = schedulers.flatMap(({ cluster, scheduler, kind, queues }) =>
    queues.map((id) => ({
      id,
      cluster,
      scheduler,
      kind: id.startsWith('cohort:') ? 'Cohort' : kind,
      name: queueLabel(id),
    })),
  );
  return names.map((name) => resolveQueue(all, name, {}));
}

/** Resolves to undefined after a dry run. */
export async function carryOut<Answer extends QuotaAnswer>(
  api: Api,
  change: Change,
  flags: ChangeFlags,
): Promise<Answer | undefined> {
  const { reason, consent = [], dryRun, yes, output } = flags;
  const send = (more: object): Promise<Answer> =>
    api.post(
      change.route,
      { ...change.body, reason, consent, ...more },
      change.cluster ? { cluster: change.cluster } : {},
    );
  const preview = await send({ dryRun: true, waits: dryRun || !yes });
  if (dryRun && isData(output)) return void (await printData(output, preview));
  (dryRun ? say : note)(...previewLines(preview));
  if (dryRun) return undefined;
  const needed = [...new Set(preview.offers.map((offer) => offer.consent))].filter(
    (one) => !consent.includes(one),
  );
  if (needed.length > 0)
    throw new Failure('refused', 'Nothing was changed.', [
      `To go ahead all the same, add --consent ${needed.join(',')}.`,
    ]);
  const word = queueLabel(preview.changes[0]?.queue ?? '');
  if (!yes && preview.steps.length > 0) await confirmOn({ ...change, word }, preview, api.signal);
  const answer = await send({ plan: preview.plan, waitSeconds: WAIT_SECONDS }).catch((error: unknown) => {
    if (!(error instanceof Failure) || !error.record || isNewQueue(preview)) throw error;
    throw new Failure(error.kind, error.message, [
      ...error.details,
      `To put back what stands: sluice undo-quota ${error.record}`,
    ]);
  });
  if (isData(output)) await printData(output, answer);
  else
    say(
      ...(answer.outcome === 'unchanged'
        ? ['Nothing had to be changed.']
        : answer.steps.map((step) => `done: ${step}`)),
    );
  if (answer.record && !isNewQueue(answer)) note(`To undo it: sluice undo-quota ${answer.record}`);
  if (answer.until && api.backend.standalone)
    note('warning: It is put back only while a Sluice server runs for this cluster.');
  if (answer.outcome === 'accepted') throw new Failure('timedOut', 'The controller has yet to take it.');
  return answer;
}

function isNewQueue(answer: QuotaAnswer): boolean {
  return 'sampleJob' in answer;
}
