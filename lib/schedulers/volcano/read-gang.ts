import { conditions, list, shape, stringMap } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import { interner } from '@/lib/model/intern';
import type { Amounts } from '@/lib/model/quantity';
import { workLabels } from '../shared/work-marks';

/** What tells why a PodGroup waits. Shared by all that are alike. */
export interface Gang {
  /** The least with which it can start. */
  least: Amounts;
  priorityClass: string | undefined;
  /** Why the scheduler could not place it, unless it has been placed since. */
  message: string | undefined;
}

export const groupStatusSchema = shape({ conditions });
const templatesSchema = shape({
  tasks: list(shape({ template: shape({ metadata: shape({ labels: stringMap }) }) })),
});
const shareGang = interner<Gang>();

export function readGang({ status }: KubeObject, least: Amounts, priorityClass: string | undefined): Gang {
  // Conditions are never cleared, so the later of the two is the one that holds.
  const [latest] = groupStatusSchema
    .parse(status)
    .conditions.filter(
      ({ type, status }) => status === 'True' && (type === 'Unschedulable' || type === 'Scheduled'),
    )
    .sort((a, b) => (b.lastTransitionTime ?? '').localeCompare(a.lastTransitionTime ?? ''));
  return shareGang({
    least,
    priorityClass,
    message: latest?.type === 'Unschedulable' ? latest.message : undefined,
  });
}

export function readLabels({ metadata, spec }: KubeObject): Record<string, string> {
  const { tasks } = templatesSchema.parse(spec);
  return workLabels(
    metadata.labels,
    tasks.map(({ template }) => template.metadata.labels),
  );
}
