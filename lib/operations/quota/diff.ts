// A file of manifests against the live objects. Nothing is written.

import PQueue from 'p-queue';
import type { SchedulerSource } from '@/lib/cluster/source';
import { isKubeError } from '@/lib/kube/errors';
import type { KubeObject } from '@/lib/kube/types';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import type { Notice } from '@/lib/model/common/schemas';
import { listed } from '@/lib/model/common/words';
import type { QuotaAnswer } from '@/lib/model/quota/change';
import type { Edit, Editable } from '@/lib/schedulers/editor';
import type { Field } from '@/lib/schedulers/shared/owners/field';
import { warnIf } from '@/lib/schedulers/shared/planning';
import { newObject } from '@/lib/schedulers/shared/read';
import { type Asker, checkSeesQuota, differencesOf, fetchObject } from './draft';
import { previewOf } from './preview';
import { asCreated } from './stages';

const CONCURRENT_REQUESTS = 8;

interface Recognized {
  source: SchedulerSource;
  editable: Editable;
  object: KubeObject;
}

function lettersOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z]/g, '');
}

function recognize({ context }: Asker, document: Field): Recognized | undefined {
  const [apiVersion = '', kind = ''] = ['apiVersion', 'kind'].map((key) => document.at(key).text());
  const [name = '', namespace] = ['name', 'namespace'].map((key) => document.at('metadata', key).text());
  for (const source of context.cluster.sources) {
    const editable = source.driver.editor.recognize(newObject(apiVersion, kind, { name, namespace }, {}));
    if (!editable) continue;
    if (!name) throw document.at('metadata', 'name').fault('is missing');
    if (source.watches.absent)
      throw document.fault(`is for ${source.scheduler.title}, which is not installed`);
    const address = { name, namespace: editable.namespace };
    return { source, editable, object: newObject(apiVersion, kind, address, document.at('spec').object()) };
  }
  // Skipped as someone else's kind, it would let a pull request's check pass.
  const meant = context.cluster.sources
    .flatMap(({ driver }) => driver.editor.kinds)
    .find((one) => one !== kind && lettersOf(one) === lettersOf(kind));
  if (meant) throw document.at('kind').fault(`must be spelt ${meant}`);
  return undefined;
}

async function editOf(asker: Asker, { source, editable, object }: Recognized): Promise<Edit> {
  const before = await fetchObject(asker, editable);
  if (!before) return { ...editable, before, after: object };
  const { spec } = source.driver.editor.applied?.(object, before) ?? object;
  return { ...editable, before, after: { ...before, spec } };
}

/** What the API server and its webhooks say to one object by itself. */
async function verdictOn({ viewer, context }: Asker, edit: Edit): Promise<Notice | undefined> {
  const client = viewer.clientFor(context.cluster);
  const options = { dryRun: true };
  try {
    await (edit.before
      ? client.patch(edit.resource, edit, [{ op: 'add', path: '/spec', value: edit.after.spec }], options)
      : client.create(edit.resource, asCreated(edit.after), options));
    return undefined;
  } catch (error) {
    // A namespace or a parent that the same file makes is not there yet.
    if (isKubeError(error, 'notFound')) return undefined;
    if (!isKubeError(error, 'rejected', 'forbidden')) throw error;
    const lacksRight = error.kind === 'forbidden' && !error.message.includes('admission webhook');
    return { code: lacksRight ? 'noDryRun' : 'clusterRefused', message: `${edit.name}: ${error.message}` };
  }
}

export async function diffManifests(asker: Asker, documents: Field[], waits: boolean): Promise<QuotaAnswer> {
  if (documents.length > LIMITS.diffObjects)
    throw new Problem('tooLarge', `A diff may have at most ${LIMITS.diffObjects} objects.`);
  const all = documents.map((document) => recognize(asker, document));
  const known = all.filter((one) => one !== undefined);
  const [source, ...others] = new Set(known.map((one) => one.source));
  if (!source) throw new Problem('badRequest', 'The manifest has no queue, cohort or flavor.');
  if (others.length > 0)
    throw new Problem('badRequest', 'The manifest has the queues of two schedulers. Diff them apart.');
  const ids = known.map(({ editable }) => editable.id);
  const twice = ids.find((id, index) => ids.indexOf(id) !== index);
  if (twice) throw new Problem('badRequest', `The manifest has ${twice} twice.`);
  checkSeesQuota(asker.context, source);

  const { editor } = source.driver;
  const requests = new PQueue({ concurrency: CONCURRENT_REQUESTS });
  const fetched = await requests.addAll(known.map((one) => () => editOf(asker, one)));
  const edits = fetched.filter((edit) => !edit.before || differencesOf(editor, edit).length > 0);
  const draft = { action: 'changeQuota' as const, source, edits, warnings: [], offers: [] };
  const preview = await previewOf(asker, draft, { waits });
  // One that is valid only once another is applied cannot be judged by itself.
  const judged = fetched.filter(
    (edit) =>
      preview.refusals.length === 0 &&
      (edits.length < 2 || !edits.includes(edit) || editor.project([edit.after]).faults().length === 0),
  );
  const verdicts = asker.context.readOnly
    ? [{ code: 'noDryRun', message: '' }]
    : (await requests.addAll(judged.map((edit) => () => verdictOn(asker, edit)))).flatMap((one) => one ?? []);
  const skipped = documents.flatMap((document, index) =>
    all[index] ? [] : (document.at('kind').text() ?? []),
  );
  return {
    ...preview,
    patches: [],
    offers: preview.offers.filter(({ consent }) => consent !== 'liveEdit'),
    refusals: [...preview.refusals, ...verdicts.filter(({ code }) => code === 'clusterRefused')],
    warnings: [
      ...preview.warnings,
      ...warnIf(skipped.length, 'kindsSkipped', `Not compared: ${listed([...new Set(skipped)], 5)}.`),
      ...warnIf(
        verdicts.some(({ code }) => code === 'noDryRun'),
        'noDryRun',
        "The API server's dry run takes the right to write, so a misspelt field would not have been found.",
      ),
    ],
  };
}
