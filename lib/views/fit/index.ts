import type { Viewer } from '@/lib/auth/viewer';
import { BoundedReader } from '@/lib/kube/bounded-reader';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import type { Fit, FitRequest, JobFit } from '@/lib/model/forecast/fit';
import { Field } from '@/lib/schedulers/shared/owners/field';
import type { Surroundings } from '@/lib/schedulers/shared/owners/pod-sets';
import { sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import { nameOf, readDocuments } from './documents';
import { fitJob } from './job-fit';
import { adapterOf, submissionsIn } from './jobs';
import { targetOf } from './queues';
import { Trials } from './trial';

function finder(documents: Field[], reader: BoundedReader, namespace: string): Surroundings['find'] {
  return async (reference) => {
    const { kind, group, name, namespaced } = reference;
    const given = documents.find(
      (one) =>
        adapterOf(one).kind === kind &&
        adapterOf(one).group === group &&
        nameOf(one) === name &&
        (one.at('metadata', 'namespace').text() ?? namespace) === namespace,
    );
    if (given) return given;
    const resource = await reader.served(reference);
    const found = resource
      ? await reader.get(resource, { name, namespace: namespaced ? namespace : undefined })
      : 'missing';
    return typeof found === 'string' ? found : new Field(found, `${kind} ${name}`);
  };
}

/** Would these jobs be accepted, fit and start? It creates nothing: its only write is a dry run. */
export async function checkFit(
  context: ViewerContext,
  viewer: Viewer,
  request: FitRequest,
  signal: AbortSignal,
): Promise<Fit> {
  const { manifest, requests, pods, priorityClass } = request;
  if ((manifest === undefined) === (requests === undefined))
    throw new Problem('badRequest', 'Give either manifest or requests.');
  if (manifest !== undefined && (pods ?? priorityClass) !== undefined)
    throw new Problem('badRequest', 'pods and priorityClass go with requests. A manifest has its own.');
  const documents = manifest === undefined ? [] : await readDocuments(manifest);
  const { submissions, notes } =
    manifest === undefined ? { submissions: [undefined], notes: [] } : submissionsIn(documents);
  const targets = submissions.map((one) => targetOf(context, request, one?.documents[0]));

  const reader = new BoundedReader(viewer.clientFor(context.cluster), signal, LIMITS.jobSearchRequests);
  const shared = { context, viewer, request, reader, signal, trials: new Trials() };
  const jobs: JobFit[] = [];
  for (const [index, target] of targets.entries()) {
    const find = finder(documents, reader, target.namespace);
    jobs.push(await fitJob({ ...shared, ...target, find }, submissions[index]));
  }
  return { cluster: context.cluster.name, jobs, notes, sources: sourcesOf([context]) };
}
