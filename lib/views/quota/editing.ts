// What the forms for a change of quota and for a new queue are made from.

import { rightsOn } from '@/lib/kube/access';
import { toYaml, yamlDocuments } from '@/lib/kube/manifest';
import { asQuantity } from '@/lib/model/common/quantity';
import { compareNames } from '@/lib/model/common/words';
import { byScarcity } from '@/lib/model/queues/quota';
import type { CreateAnswer, QuotaAnswer, QuotaChoices, QuotaForm } from '@/lib/model/quota/change';
import { isGpu } from '@/lib/model/workloads/gpus';
import type { TeamDraft } from '@/lib/operations/quota/create';
import { type Asker, sourceOfAll, startEdit } from '@/lib/operations/quota/draft';
import { asCreated } from '@/lib/operations/quota/stages';
import type { ViewerContext } from '@/lib/viewer/context';
import { checkQueue } from '../doctor/team-check';

const SAMPLE_REQUESTS: Record<string, number> = { cpu: 0.1, memory: 2 ** 26 };

/** A hint for the console, which hides the controls otherwise. */
export function mayOnQueues({ cluster, access, readOnly }: ViewerContext, verb: 'patch' | 'create'): boolean {
  return cluster.sources.some((source) => {
    const family = source.watches.queueFamily(false);
    const sees = !source.watches.absent && access.listsQueue(source, { namespace: undefined });
    return !readOnly && sees && family && !access.lacks(rightsOn(family, verb));
  });
}

export function choicesOf({ cluster, access }: ViewerContext): QuotaChoices[] {
  const onNodes = Object.keys(cluster.nodes.hardware?.total ?? {}).filter(isGpu);
  return cluster.sources
    .filter((source) => !source.watches.absent && access.listsQueue(source, { namespace: undefined }))
    .map(({ scheduler, driver }) => {
      const { flavors, resources, queues, parents, ...rest } = driver.editor.choices();
      return {
        cluster: cluster.name,
        scheduler: scheduler.name,
        title: scheduler.title,
        ...rest,
        flavors: flavors && flavors.sort(compareNames),
        resources: [...new Set(['cpu', 'memory', ...resources, ...onNodes])].sort(byScarcity),
        queues: queues.sort(compareNames),
        parents: parents.sort(compareNames),
      };
    });
}

export async function formOf(asker: Asker, id: string): Promise<QuotaForm> {
  const { driver, scheduler } = sourceOfAll(asker.context, [id]);
  const { kind, fields, after } = await startEdit(asker, driver, id);
  const terms = driver.editor.termsOf(after).filter(({ field }) => fields.some((one) => one === field));
  return { id, kind, scheduler: scheduler.name, fields: [...fields], terms };
}

export function withNextSteps(context: ViewerContext, draft: TeamDraft, answer: QuotaAnswer): CreateAnswer {
  const { source, edits, team, namespaces } = draft;
  const covered = answer.changes.flatMap(({ resource }) => resource ?? []);
  const requests = Object.entries(SAMPLE_REQUESTS).filter(
    ([name]) => covered.length === 0 || covered.includes(name),
  );
  const places =
    namespaces.length > 0 ? namespaces : ['default'].filter((one) => source.store.queue(team.queueIn(one)));
  const checked = new Map(places.map((namespace) => [team.queueIn(namespace), namespace]));
  return {
    ...answer,
    manifest: yamlDocuments(edits.map(({ after }) => asCreated(after))),
    sampleJob: toYaml(
      team.sampleJob(Object.fromEntries(requests.map(([name, amount]) => [name, asQuantity(amount)]))),
    ),
    checks:
      answer.outcome === 'done'
        ? [...checked].map(([id, namespace]) => checkQueue(context, source, id, namespace))
        : [],
  };
}
