// Refines the reason for waiting with events and pod conditions, which only the workload's page reads.

import type { ClusterEvent } from '@/lib/model/common/schemas';
import { sentence } from '@/lib/model/common/words';
import type { Why } from '@/lib/model/workloads/workload';
import { controllerErrorIn, gateRefusalIn, triedNoNode } from '../messages';
import { whyLeftover } from '../status/leftovers';
import type { VolcanoWork } from '../types';
import { whyByVerdict } from './why';

const AT_THE_GATE = {
  queue: {
    code: 'quotaShort',
    message:
      "Its queue has too little free quota. The limit is the queue's capability, a parent's capability, or other queues' guarantees.",
  },
  cluster: { code: 'waitingForNodes', message: 'The cluster has too little free for Volcano to admit it.' },
  namespace: { code: 'quotaShort', message: 'A ResourceQuota of its namespace has too little free.' },
} satisfies Record<string, Why>;

function refused(by: string, said: string): Why {
  return { code: 'schedulerRefused', message: sentence(`${by}: ${said}`), schedulerMessage: said };
}

function whilePending(work: VolcanoWork, why: Why, events: ClusterEvent[]): Why {
  const error = !work.group && controllerErrorIn(events);
  if (error && why.code === 'inLine') return refused('Volcano cannot create what the job needs', error);
  const gate = gateRefusalIn(events);
  if (!gate) return why;
  if (why.code !== 'inLine') return { ...why, schedulerMessage: gate.message };
  return gate.limit
    ? { ...AT_THE_GATE[gate.limit], schedulerMessage: gate.message }
    : refused('Volcano refuses it', gate.message);
}

/** `why` is the reason shown in the list, or one already refined from the pods. */
export function refineWhy(work: VolcanoWork, why: Why | undefined, events: ClusterEvent[]): Why | undefined {
  if (work.idleness === 'ownerEnded' && why?.code === 'waitingForNodes') return whyLeftover(work);
  if (!why || work.state === 'pending') return why && whilePending(work, why, events);
  if (why.code !== 'waitingForNodes' && why.code !== 'podsNotRunning') return why;
  const { verdict, detail } = work;
  const error =
    detail === 'Inqueue' && (!verdict || verdict.kind === 'tooFewPods') && controllerErrorIn(events);
  if (error) return refused("Volcano cannot create the job's pods", error);
  if (verdict?.kind === 'tooFewPods') return { ...why, ...whyByVerdict(work) };
  if (detail !== 'Running' || !triedNoNode(why.schedulerMessage)) return why;
  return {
    ...why,
    code: 'quotaShort',
    message:
      "Some of its pods wait, and Volcano has tried no node for them, so its queue's capability or its share of the cluster is likely used up.",
  };
}
