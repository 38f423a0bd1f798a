// Apart from ./index.ts, so that the forecast's thread loads the rules and none of the watches.

import type { AdmissionModel, AdmissionRules } from '@/lib/forecast/admission';
import { queueId } from '@/lib/model/queues/queue-id';
import { kueueAdmission } from './kueue/admission';
import { readManifests } from './kueue/admission/manifests';
import { LOCAL_QUEUE_PREFIX } from './kueue/resources';
import { volcanoAdmission } from './volcano/admission';

/** By the scheduler's name. */
export const ADMISSION_RULES: ReadonlyMap<string, AdmissionRules> = new Map<string, AdmissionRules>(
  Object.entries({ kueue: kueueAdmission, volcano: volcanoAdmission }),
);

export interface ManifestModel {
  model: AdmissionModel;
  /** The id of a queue that work is submitted to. Undefined if the manifests have none of that name. */
  queueOf(namespace: string, name: string): string | undefined;
  /** The value of a priority class. Undefined if the manifests have none of that name. */
  priorityOf(name: string): number | undefined;
  /** The queues that grant quota, in the manifests' order, with the resources that each has quota for. */
  grantors: { id: string; name: string; resources: string[] }[];
  /** What was assumed or left out, a sentence each. */
  warnings: string[];
}

/** From Kueue's objects as parsed from YAML. Throws a Problem that names the first object that is wrong. */
export function modelOfManifests(objects: readonly unknown[]): ManifestModel {
  const { setup, priorities, warnings } = readManifests(objects);
  const ids = new Set(setup.localQueues.map(({ id }) => id));
  return {
    model: kueueAdmission(setup),
    queueOf(namespace, name) {
      const id = queueId({ prefix: LOCAL_QUEUE_PREFIX, namespace, name });
      return ids.has(id) ? id : undefined;
    },
    priorityOf: (name) => priorities.get(name),
    grantors: setup.clusterQueues.map(({ id, name, quotas }) => ({
      id,
      name,
      resources: [...new Set(quotas.map(({ resource }) => resource))],
    })),
    warnings,
  };
}
