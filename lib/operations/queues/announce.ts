// What an action leaves besides its record: a line in the log, and an Event on its queue.

import { isOvertaking } from '@/lib/model/actions/result';
import { FIELD_MANAGER } from '@/lib/kube/client';
import { messageOf } from '@/lib/kube/errors';
import { toProblem } from '@/lib/kube/problem';
import { apiVersionOf, EVENTS } from '@/lib/kube/types';
import { isoTime } from '@/lib/model/common/clock';
import { type Problem, PROBLEMS } from '@/lib/model/common/problem';
import { capitalize, oneLine } from '@/lib/model/common/words';
import { servedResource } from '@/lib/schedulers/shared/read';
import type { Located } from '@/lib/viewer/context';
import type { QueueRequest } from './request';

interface Summary {
  user: string;
  /** Its name among the actions, if it has a record. */
  record?: string | undefined;
  steps?: string[];
  failure?: Problem | undefined;
}

// The most that the events.k8s.io API takes as a note.
const MESSAGE_LENGTH = 1024;

export function logAction(
  { context: { cluster }, id, intent, via, batch }: QueueRequest,
  summary: Summary,
): void {
  const { user, record, steps, failure } = summary;
  const { action, reason } = intent;
  const fields = { cluster: cluster.name, queue: id, action, user, via, reason, batch, record, steps };
  const refused = (failure?.code === 'forbidden' || isOvertaking(failure?.code)) && !record;
  cluster.logger[failure ? 'warn' : 'info'](
    { ...fields, failure: failure?.message },
    refused ? 'queue action refused' : 'queue action',
  );
}

/** Lack of rights leaves no record and no Event, or anyone could fill the cluster with them. */
export async function logIfRefused<Value>(request: QueueRequest, planning: Promise<Value>): Promise<Value> {
  try {
    return await planning;
  } catch (error) {
    const failure = toProblem(error);
    if (failure.code === 'forbidden')
      logAction(request, { user: await request.viewer.nameIn(request.context.cluster), failure });
    throw error;
  }
}

/** Never rejects. It gives only the kind of a failure, whose details may name the work of other namespaces. */
export async function writeEvent(
  { intent: { action, reason }, via }: QueueRequest,
  { cluster, source, queue }: Located,
  { user, record, failure }: Summary,
): Promise<void> {
  const { kind, name, namespace, uid } = queue;
  const now = isoTime(cluster.clock.now());
  const ending = failure?.code === 'outcomeUnknown' ? 'Unconfirmed' : 'Failed';
  const result = failure ? ` ${ending.toLowerCase()} (${PROBLEMS[failure.code][1].toLowerCase()})` : '';
  const message = `${capitalize(action)} by ${user} via ${via}${result}${reason ? `: ${reason}` : ''}`;
  try {
    const apiVersion = apiVersionOf(servedResource(source.schedulerState, source.driver.familyOf(queue)));
    await cluster.client.create(EVENTS, {
      apiVersion: 'v1',
      kind: 'Event',
      // Events about an object without a namespace lie in `default`.
      metadata: { name: record, namespace: namespace ?? 'default' },
      involvedObject: { apiVersion, kind, name, namespace, uid },
      type: failure ? 'Warning' : 'Normal',
      reason: `Sluice${capitalize(action)}${failure ? ending : ''}`,
      message: oneLine(message).slice(0, MESSAGE_LENGTH),
      source: { component: FIELD_MANAGER },
      count: 1,
      firstTimestamp: now,
      lastTimestamp: now,
    });
  } catch (error) {
    cluster.logger.warn({ action: record, cause: messageOf(error) }, 'could not write an Event');
  }
}
