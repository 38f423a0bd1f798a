// What Kueue's own configuration says of a job, for a viewer who may read it.

import { parse } from 'yaml';
import { z } from 'zod';
import type { BoundedReader } from '@/lib/kube/bounded-reader';
import { labelSelector, meets } from '@/lib/kube/label-selector';
import { flag, names, shape, stringMap } from '@/lib/kube/lenient';
import { NAMESPACES, parseApiVersion } from '@/lib/kube/types';
import type { Unqueued } from '@/lib/model/workloads/job-search';
import type { ChainLink } from '@/lib/schedulers/search';

const CONFIG_MAPS = { group: '', version: 'v1', plural: 'configmaps' };
// Where the manifests and the chart put it. One in a tenant's namespace could say anything.
const ADDRESS = { namespace: 'kueue-system', name: 'kueue-manager-config' };
const WHERE = `the ConfigMap ${ADDRESS.namespace}/${ADDRESS.name}`;
const UNMANAGED_BY_DEFAULT = ['kube-system', ADDRESS.namespace];

const configMapSchema = shape({ data: stringMap });
const configSchema = shape({
  manageJobsWithoutQueueName: flag,
  managedJobsNamespaceSelector: z.unknown().optional(),
  integrations: shape({ frameworks: names, externalFrameworks: names }),
});
export type ManagerConfig = ReturnType<typeof configSchema.parse>;

export async function readConfig(reader: BoundedReader): Promise<ManagerConfig | undefined> {
  const source = configMapSchema.parse(await reader.get(CONFIG_MAPS, ADDRESS)).data[
    'controller_manager_config.yaml'
  ];
  try {
    return source ? configSchema.parse(parse(source, { logLevel: 'error' })) : undefined;
  } catch {
    return undefined;
  }
}

function frameworkOf({ apiVersion, kind }: ChainLink): string {
  const { group } = parseApiVersion(apiVersion);
  return `${group === '' || group === 'apps' ? '' : `${group}/`}${kind.toLowerCase()}`;
}

export function integrationOff({ integrations }: ManagerConfig, job: ChainLink): Unqueued | undefined {
  const { frameworks, externalFrameworks } = integrations;
  const framework = frameworkOf(job);
  const enabled = frameworks.length > 0 ? frameworks : ['batch/job'];
  if (enabled.includes(framework) || externalFrameworks.some((one) => one.startsWith(`${job.kind}.`)))
    return undefined;
  return {
    code: 'notManaged',
    message: `Kueue's integration for the kind ${job.kind} is off, so Kueue neither queues it nor holds it back.`,
    nextStep: `Add "${framework}" to integrations.frameworks in ${WHERE}, restart Kueue, and submit it again.`,
  };
}

export async function namespaceUnmanaged(
  { managedJobsNamespaceSelector: selector }: ManagerConfig,
  name: string,
  reader: BoundedReader,
): Promise<Unqueued | undefined> {
  if (selector) {
    const namespace = await reader.get(NAMESPACES, { name });
    if (typeof namespace === 'string') return undefined;
    if (labelSelector.parse(selector).every((one) => meets(namespace.metadata.labels ?? {}, one)))
      return undefined;
  } else if (!UNMANAGED_BY_DEFAULT.includes(name)) return undefined;
  return {
    code: 'notManaged',
    message: `Kueue does not manage the namespace ${name}.`,
    nextStep: `Submit it in another, or make this one match managedJobsNamespaceSelector in ${WHERE}.`,
  };
}
