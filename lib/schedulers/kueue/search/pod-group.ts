// Why a pod group has no Workload, after the checks in
// https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/jobs/pod/pod_controller.go

import { shape, text } from '@/lib/kube/lenient';
import { type KubeObject, PODS } from '@/lib/kube/types';
import { formatNumber, listed, plural } from '@/lib/model/common/words';
import type { Unqueued } from '@/lib/model/workloads/job-search';
import type { SearchContext } from '@/lib/schedulers/search';
import { warningOn } from '@/lib/schedulers/shared/unqueued';
import { GROUP, QUEUE_NAME_LABEL, WORKLOADS } from '../resources';

export const GROUP_NAME = `${GROUP}/pod-group-name`;
const TOTAL_COUNT = `${GROUP}/pod-group-total-count`;
// Kueue writes its event on one pod, and which one varies.
const PODS_ASKED_FOR_EVENTS = 3;

const podSchema = shape({ spec: shape({ nodeName: text }), status: shape({ phase: text }) });

export function groupOf({ metadata }: KubeObject): string | undefined {
  return metadata.annotations?.[GROUP_NAME] || metadata.labels?.[GROUP_NAME] || undefined;
}

function counts(pod: KubeObject): boolean {
  const { spec, status } = podSchema.parse(pod);
  return status.phase !== 'Failed' && !(pod.metadata.deletionTimestamp && !spec.nodeName);
}

function invalid(message: string, remedy: string): Unqueued {
  return { code: 'groupInvalid', message, nextStep: `Delete the pods, and create them again ${remedy}.` };
}

function flawIn(members: KubeObject[], maxRoles: number): Unqueued | undefined {
  const distinct = (part: 'labels' | 'annotations', key: string): string[] =>
    [...new Set(members.map(({ metadata }) => metadata[part]?.[key] ?? 'none'))].sort();
  const [queues, totals] = [distinct('labels', QUEUE_NAME_LABEL), distinct('annotations', TOTAL_COUNT)];
  const roles = distinct('annotations', `${GROUP}/role-hash`).length;
  if (queues.length > 1)
    return invalid(`Its pods name different queues: ${listed(queues)}.`, 'with one queue');
  if (totals.length > 1)
    return invalid(
      `Its pods give different sizes for the group: ${listed(totals)}.`,
      `with one ${TOTAL_COUNT}`,
    );
  if (!/^\+?0*[1-9]\d*$/.test(totals[0] ?? ''))
    return invalid(
      'Its pods do not say how large the group is.',
      `with a number in the annotation ${TOTAL_COUNT}`,
    );
  const isOutside = (index: string): boolean =>
    index !== 'none' && !(/^\d+$/.test(index) && Number(index) < Number(totals[0]));
  const outside = distinct('labels', `${GROUP}/pod-group-pod-index`).find(isOutside);
  if (outside !== undefined)
    return invalid(
      `A pod has the index "${outside}" in a group of ${totals[0]}.`,
      'with indexes that count from 0',
    );
  if (roles > maxRoles)
    return invalid(
      `Its pods have ${roles} different specs, and Kueue takes ${maxRoles} at most.`,
      'with fewer different specs',
    );
  return undefined;
}

export async function groupFault(
  pod: KubeObject,
  { reader, schedulerState }: SearchContext,
): Promise<Unqueued | undefined> {
  const name = groupOf(pod);
  if (!name) return undefined;
  const { namespace, labels, annotations } = pod.metadata;
  const labelSelector = labels?.[GROUP_NAME] === name ? `${GROUP_NAME}=${name}` : undefined;
  const { items, status } = await reader.list(PODS, { namespace, labelSelector });
  const members = items.filter((one) => groupOf(one) === name && counts(one));
  if (members.length === 0) return undefined;
  const flaw = flawIn(members, schedulerState.feed(WORKLOADS).resource?.version === 'v1beta1' ? 8 : 18);
  const total = Number(annotations?.[TOTAL_COUNT]);
  const startsEarly = annotations?.[`${GROUP}/pod-group-fast-admission`] === 'true';
  if (flaw || status !== 'whole' || startsEarly || !(members.length < total)) return flaw;
  return {
    code: 'groupIncomplete',
    message: `The pod group ${name} has ${formatNumber(members.length)} of its ${plural(total, 'pod')}. Kueue creates its Workload only when all exist.`,
    nextStep: `Create ${plural(total - members.length, 'more pod')} with ${GROUP_NAME}: ${name}, or create them all again with a lower ${TOTAL_COUNT}.`,
    schedulerMessage: await warningOn(reader, members.slice(0, PODS_ASKED_FOR_EVENTS), [
      'ErrWorkloadCompose',
    ]),
    pods: members.length,
  };
}
