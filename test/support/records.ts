import type { ActionRecord } from '@/lib/model/actions/action-record';
import type { QueueRecord, WorkRecord } from '@/lib/model/records';

const TIME = '2027-01-01T00:00:00Z';

export function queueRecord(id: string, fields: Partial<QueueRecord> = {}): QueueRecord {
  return {
    id,
    uid: `uid-${id}`,
    kind: 'Queue',
    name: id,
    namespace: undefined,
    resourceVersion: '1',
    createdAt: TIME,
    labels: {},
    parent: undefined,
    feedsParent: false,
    cohort: undefined,
    own: { closed: false, stop: 'none' },
    deletingSince: undefined,
    finalizers: [],
    conditions: [],
    settings: [],
    gitOps: undefined,
    ...fields,
  };
}

export function workRecord(uid: string, fields: Partial<WorkRecord> = {}): WorkRecord {
  return {
    uid,
    kind: 'Workload',
    namespace: 'team',
    name: uid,
    queue: 'queue',
    heldIn: undefined,
    state: 'pending',
    detail: undefined,
    owner: undefined,
    priority: 0,
    requests: {},
    booked: undefined,
    createdAt: TIME,
    admittedAt: undefined,
    waitingSince: TIME,
    ...fields,
  };
}

export function actionRecord(name: string, fields: Partial<ActionRecord> = {}): ActionRecord {
  const open = { closed: false, stop: 'none' } as const;
  return {
    name,
    queue: 'queue',
    queueUid: 'uid',
    action: 'open',
    user: 'operator',
    via: 'api',
    requestedAt: TIME,
    before: open,
    after: open,
    phase: 'done',
    steps: [],
    ...fields,
  };
}
