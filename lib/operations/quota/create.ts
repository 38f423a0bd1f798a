import { group } from 'd3-array';
import type { SchedulerSource } from '@/lib/cluster/source';
import { Problem } from '@/lib/model/common/problem';
import { listed } from '@/lib/model/common/words';
import type { CreateRequest } from '@/lib/model/quota/change';
import type { Term } from '@/lib/model/quota/terms';
import { SETTING_FIELDS } from '@/lib/model/quota/vocabulary';
import type { Edit, Editable, Team } from '@/lib/schedulers/editor';
import type { ViewerContext } from '@/lib/viewer/context';
import { additionsOf } from './change';
import { type Asker, checkSeesQuota, type Draft, sourceOfAll, startEdit } from './draft';
import { RequestReader } from './requested';

export interface TeamDraft extends Draft {
  team: Team;
  namespaces: string[];
}

// A queue's name is the value of a label on its jobs, which is shorter than an object's name may be.
const NAME = /^[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$/;

function checkName(field: string, name: string): void {
  if (NAME.test(name)) return;
  throw new Problem(
    'badRequest',
    `${field}: "${name}" is not a name. Use at most 63 lower-case letters, digits, "-" and ".", with a letter or digit at each end.`,
  );
}

function sourceNamed(context: ViewerContext, { scheduler, copyOf }: CreateRequest): SchedulerSource {
  const installed = context.cluster.sources.filter(({ watches }) => !watches.absent);
  const original = copyOf ? [sourceOfAll(context, [copyOf])] : installed;
  const [source, ...others] = scheduler
    ? (group(original, (one) => one.scheduler.name).get(scheduler.toLowerCase()) ?? [])
    : original;
  if (installed.length === 0) throw new Problem('unavailable', 'No scheduler is installed.');
  if (!source || others.length > 0)
    throw new Problem(
      'badRequest',
      `scheduler: name one of ${listed(original.map((one) => one.scheduler.name))}.`,
    );
  checkSeesQuota(context, source);
  return source;
}

export async function draftTeam(asker: Asker, request: CreateRequest): Promise<TeamDraft> {
  const source = sourceNamed(asker.context, request);
  const { editor } = source.driver;
  const namespaces = [...new Set(request.namespaces)];
  const { name, localQueue } = request;
  for (const [field, value] of Object.entries({ name, localQueue })) if (value) checkName(field, value);
  for (const namespace of namespaces) checkName('namespaces', namespace);
  const original = request.copyOf ? await startEdit(asker, source.driver, request.copyOf) : undefined;
  const team = editor.team({ ...request, namespaces }, original?.after);
  const edits = team.objects.map((after): Edit => ({
    ...(editor.recognize(after) as Editable),
    before: undefined,
    after,
  }));
  const [queue] = edits as [Edit];
  if (original && original.kind !== queue.kind)
    throw new Problem('badRequest', `copyOf: name a ${queue.kind}.`);
  const taken = edits.find(({ id }) => source.store.queue(id));
  if (taken) throw new Problem('unavailable', `${taken.id} already exists.`);

  const reader = new RequestReader(editor, Object.keys(asker.context.cluster.nodes.hardware?.total ?? {}));
  const settings = Object.fromEntries(SETTING_FIELDS.map((field) => [field, request[field]]));
  const [blank, terms]: [Edit['after'], Term[]] = [queue.after, []];
  for (const asked of [settings, ...(request.quota ?? [])]) {
    terms.push(...reader.termsOf(queue, asked));
    queue.after = editor.withTerms(blank, terms);
  }
  return {
    action: 'createQueue',
    source,
    edits,
    team,
    namespaces,
    warnings: [],
    offers: additionsOf(editor, reader, queue),
  };
}
