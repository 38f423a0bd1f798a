// From the objects of a manifest, or from plain requests, to the jobs that are asked about.

import { isObject } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import { remembered } from '@/lib/model/common/intern';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import type { Notice } from '@/lib/model/common/schemas';
import { listed, plural } from '@/lib/model/common/words';
import type { FitRequest } from '@/lib/model/forecast/fit';
import { SEARCH_RULES } from '@/lib/schedulers';
import { adapterFor, OWNER_ADAPTERS } from '@/lib/schedulers/shared/owners';
import type { OwnerAdapter } from '@/lib/schedulers/shared/owners/adapter';
import { Field, quote } from '@/lib/schedulers/shared/owners/field';
import {
  checkAmounts,
  countPods,
  type JobPods,
  type PodSet,
  type Surroundings,
} from '@/lib/schedulers/shared/owners/pod-sets';
import { nameOf } from './documents';

/** The documents of one job. Only a group of pods has several. */
export interface Submission {
  kind: string;
  name: string | undefined;
  documents: [Field, ...Field[]];
}

export function adapterOf(document: Field): OwnerAdapter {
  return adapterFor({
    apiVersion: document.at('apiVersion').text() ?? '',
    kind: document.at('kind').text() ?? '',
  });
}

function isJob({ pods, launches }: OwnerAdapter): boolean {
  return Boolean(pods ?? launches);
}

function groupOf(document: Field): string | undefined {
  if (adapterOf(document).kind !== 'Pod') return undefined;
  const names = [...SEARCH_RULES.values()].map((rules) => rules.groupOf(document.value as KubeObject));
  return names.find((name) => typeof name === 'string' && name);
}

export function submissionsIn(documents: Field[]): { submissions: Submission[]; notes: Notice[] } {
  const jobs = new Map<unknown, Submission>();
  const others = new Set<string>();
  for (const document of documents) {
    const adapter = adapterOf(document);
    if (!isJob(adapter)) {
      others.add(`${adapter.kind} (${document.at('apiVersion').text()})`.slice(0, 100));
      continue;
    }
    const group = groupOf(document);
    const key = group ? `${document.at('metadata', 'namespace').text()} ${group}` : document;
    const kind = group ? 'PodGroup' : adapter.kind;
    if (!jobs.get(key)?.documents.push(document))
      jobs.set(key, { kind, name: group ?? nameOf(document), documents: [document] });
  }
  if (jobs.size === 0) {
    const kinds = [...new Set(OWNER_ADAPTERS.filter(isJob).map(({ kind }) => kind))];
    throw new Problem(
      'badRequest',
      `Sluice cannot tell which pods ${listed([...others])} would have. Give the requests instead, or one of ${listed(kinds, kinds.length)}.`,
    );
  }
  if (jobs.size > LIMITS.fitJobs)
    throw new Problem(
      'badRequest',
      `A manifest may have at most ${plural(LIMITS.fitJobs, 'job')}, and this has ${jobs.size}.`,
    );
  const notes = [
    others.size > 0 && {
      code: 'notJobs',
      message: `Not checked, as no kind of job that Sluice knows: ${listed([...others], 6)}.`,
    },
    jobs.size > 1 && {
      code: 'judgedAlone',
      message: 'Each job is judged as if the others were not submitted.',
    },
  ];
  return { submissions: [...jobs.values()], notes: notes.filter((note) => note !== false) };
}

/** Pods that ask for the same form one set, as they do in Kueue. */
function merged(sets: PodSet[]): PodSet[] {
  const alike = new Map<string, PodSet>();
  for (const set of sets) {
    const { containers, initContainers, nodeSelector, affinity, tolerations, resources } = set.template.spec;
    const asks = [containers, initContainers].flat().map((one) => isObject(one) && one.resources);
    const key = JSON.stringify([asks, nodeSelector, affinity, tolerations, resources]);
    remembered(alike, key, () => ({ ...set, name: `role-${alike.size}`, count: 0 })).count += set.count;
  }
  return [...alike.values()];
}

/** `manifest` is the job that the scheduler would meet, which for a launcher is not the document itself. */
export async function podsIn(
  [first, ...others]: Submission['documents'],
  find: Surroundings['find'],
): Promise<JobPods & { manifest: Field }> {
  const podsOf: Surroundings['podsOf'] = async (inner) => adapterOf(inner).pods?.(inner, { find, podsOf });
  const { kind, launches } = adapterOf(first);
  const manifest = launches
    ? new Field(launches(first), `The job of ${kind} ${nameOf(first) ?? ''}`.trim())
    : first;
  const [pods, ...more] = await Promise.all([manifest, ...others].map(podsOf));
  const sets =
    more.length > 0 ? merged([pods, ...more].flatMap((one) => one?.sets ?? [])) : (pods?.sets ?? []);
  if (countPods(sets) === 0 || pods?.replicas === 0) throw manifest.fault('has no pods');
  if (sets.length > LIMITS.fitPodSets)
    throw manifest.fault(`may have at most ${plural(LIMITS.fitPodSets, 'pod set')}`);
  if (countPods(sets) > LIMITS.fitPods)
    throw manifest.fault(`may have at most ${plural(LIMITS.fitPods, 'pod')}`);
  return { ...pods, sets, manifest };
}

/** `cpu=2,memory=4Gi` as kubectl takes it, or with colons, spaces or lines as people type it. */
function pairsIn(text: string): Record<string, string> {
  const parts = text
    .replace(/\s*([=:])\s*/g, '$1')
    .split(/[,;\s]+/)
    .filter(Boolean);
  const pairs = new Map<string, string>();
  for (const part of parts) {
    const [, resource, amount] = /^([^=:]+)[=:]"?(.*?)"?$/.exec(part) ?? [];
    if (!resource || amount === undefined)
      throw new Problem(
        'badRequest',
        `requests: ${quote(part)} is not RESOURCE=QUANTITY, as in cpu=1.5,memory=4Gi.`,
      );
    if (pairs.has(resource)) throw new Problem('badRequest', `requests: ${quote(resource)} is given twice.`);
    pairs.set(resource, amount);
  }
  return Object.fromEntries(pairs);
}

export function podsAskedFor({ requests: given = {}, pods = 1, priorityClass }: FitRequest): JobPods {
  const requests = new Field(typeof given === 'string' ? pairsIn(given) : given, '', ['requests']);
  if (Object.keys(requests.object()).length === 0) throw requests.fault('is empty');
  checkAmounts(requests);
  const template = { metadata: {}, spec: { containers: [{ resources: { requests: requests.value } }] } };
  return { sets: [{ name: 'main', count: pods, template }], priorityClass };
}
