// One table of kinds and actions for both schedulers. A row says what each preview must be. `kindCase` then takes
// each action, and compares the preview with what the cluster shows afterwards.

import type { ActionAnswer, ActionRequest } from '@/lib/model/actions/action';
import type { WorkActionAnswer, WorkActionRequest } from '@/lib/model/actions/workload-action';
import type { Counts, Effect } from '@/lib/model/vocabulary';
import type { Api, Reply } from '@/test/support/api';
import type { Case } from '../harness';

/** How many workloads fall under each effect, with the warnings that must be among the preview's; or the refusal. */
export type Cell = (Partial<Record<Effect, number>> & { warns?: string[] }) | { refused: RegExp };

/** Each is previewed while the job runs. `cancelOne` names a single replica, and is for jobs that have several. */
export interface Cells {
  hold: Cell;
  close: Cell;
  drain: Cell;
  priorityClass: Cell;
  priorityNumber: Cell;
  move: Cell;
  suspend: Cell;
  cancelOne?: Cell;
  cancel: Cell;
  /** With `ifBusy: cancel`. */
  delete: Cell;
}
export type Step = keyof Cells;

export interface Row extends Pick<Case, 'operator' | 'realOnly'> {
  id: string;
  /** As Sluice is to show the job, whose name starts with `NAME`. */
  shown: { kind: string; service?: true; createdBy?: string };
  counts: Partial<Counts>;
  cells: Cells;
  /** For a job that can be suspended: the move that follows. */
  moveWhenSuspended?: Cell;
}

export const NAME = 'subject';
export const NEW_PRIORITY = { number: 7, ofClass: 100 };

/** Where a row's job lies. */
export interface Place {
  namespace: string;
  /** Queue ids. */
  queue: string;
  otherQueue: string;
  /** A class whose value is `NEW_PRIORITY.ofClass`. */
  priorityClass: string;
}

type Answer = Reply<ActionAnswer | WorkActionAnswer>;
type Options = { dryRun?: boolean; plan?: string; waitSeconds?: number };

export async function ask(
  api: Api,
  place: Place,
  step: Step | 'open' | 'resume',
  options: Options,
): Promise<Answer> {
  const onQueue = (request: ActionRequest) => api.act(place.queue, { ...request, ...options });
  if (step === 'delete') return onQueue({ action: step, ifBusy: 'cancel' });
  if (step === 'hold' || step === 'close' || step === 'drain' || step === 'open')
    return onQueue({ action: step });
  const state = 'pending,reserved,admitted,suspended';
  const { workloads } = await api.workloads({
    namespace: place.namespace,
    q: NAME,
    state,
    sort: 'createdAt',
  });
  // The last replica is the one that waits, where one does.
  const uid = (workloads.find((one) => one.state === 'pending') ?? workloads[0])?.uid ?? 'none';
  const request: WorkActionRequest = {
    priorityClass: { action: 'prioritize' as const, priorityClass: place.priorityClass },
    priorityNumber: { action: 'prioritize' as const, priority: NEW_PRIORITY.number },
    move: { action: 'move' as const, queue: place.otherQueue },
    suspend: { action: 'suspend' as const },
    resume: { action: 'resume' as const },
    cancelOne: { action: 'cancel' as const },
    cancel: { action: 'cancel' as const },
  }[step];
  const scope = step === 'cancelOne' ? undefined : 'job';
  return api.post<WorkActionAnswer>('/api/v1/workload-actions', {
    ...request,
    workloads: [uid],
    scope,
    ...options,
  });
}

/** A preview in the terms of a cell, so that the two can be compared. */
export function asCell({ status, body }: Answer, cell: Cell): object {
  if (status !== 200) {
    const isMeant = status === 422 && 'refused' in cell && cell.refused.test(body.detail);
    return { refused: isMeant ? cell.refused : `${status} ${body.detail}` };
  }
  const effects = Object.entries(body.impact ?? {}).flatMap(([effect, { count }]) =>
    count ? [[effect, count]] : [],
  );
  const codes = body.warnings.map(({ code }) => code);
  const warns = 'refused' in cell ? undefined : cell.warns?.filter((code) => codes.includes(code));
  return { ...Object.fromEntries(effects), ...(warns && { warns }) };
}

/** The one row of the workload list that stands for the job. */
export async function shownJob(api: Api, namespace: string) {
  const state = 'pending,reserved,admitted,suspended';
  const { workloads } = await api.workloads({ namespace, q: NAME, state, collapse: 'true' });
  return workloads.map(({ topOwner, owner, kind, service, createdBy, replicas, state }) => ({
    shown: { kind: (topOwner ?? owner)?.kind ?? kind, service, createdBy: createdBy?.kind },
    counts: Object.fromEntries(
      Object.entries(replicas?.counts ?? { [state]: 1 }).filter(([, count]) => count),
    ),
  }));
}
