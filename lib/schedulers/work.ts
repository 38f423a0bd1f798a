import type { Right } from '@/lib/kube/access';
import type { KubeClient } from '@/lib/kube/client';
import type { KubeObject } from '@/lib/kube/types';
import type { ClusterEvent, Condition, Notice } from '@/lib/model/common/schemas';
import type { QueueRecord, WorkRecord } from '@/lib/model/records';
import type { Effect, WorkAction } from '@/lib/model/vocabulary';
import type { DeadEnd } from '@/lib/model/workloads/why';
import type { PriorityClass, Suspension, Why } from '@/lib/model/workloads/workload';
import type { Check, Milestone, Pod } from '@/lib/model/workloads/workload-detail';
import type { Refusal, Write } from './plan';

export interface Place {
  position: number;
  estimated: boolean;
}

/** Explains many workloads as of one moment. It caches results, so do not keep it across an `await`. */
export interface Explainer<W extends WorkRecord = WorkRecord> {
  why(work: W): Why | undefined;
  place(work: W): Place | undefined;
}

export interface Timeline {
  timeline: Milestone[];
  checks: Check[];
  conditions: Condition[];
  /** Corrects the reason by what only its events and its pods' conditions tell. */
  refine?(why: Why | undefined): Why | undefined;
}

/** A workload as the API server has it now, which may be ahead of the watch. */
export interface Reading<W extends WorkRecord = WorkRecord> {
  work: W;
  objects: KubeObject[];
  history(events: ClusterEvent[], pods: Pod[]): Timeline;
}

/** A requested action on a workload. With only `action` set, it asks whether the action is possible at all. */
export interface WorkIntent {
  action: WorkAction;
  /** For `move`: an id or a bare name. */
  queue?: string | undefined;
  priorityClass?: string | undefined;
  priority?: number | undefined;
  /** For `suspend`: the mark to leave on it. */
  suspension?: Suspension | undefined;
}

/** One scheduler's rules for single workloads. */
export interface WorkDriver<Q extends QueueRecord = QueueRecord, W extends WorkRecord = WorkRecord> {
  /** The explainer neither uses nor names a queue for which `sees` is false. */
  explainer(sees: (queue: Q) => boolean): Explainer<W>;
  /** Why waiting does not help this unfinished work. It is asked at each change, so it must be cheap. */
  deadEnd?(work: W): DeadEnd | undefined;
  /** Asks the scheduler for its own positions. Resolves to the ids of the queues to refresh; never rejects. */
  learnPlaces?(work: W[]): Promise<string[]>;

  /** Undefined once it is gone. */
  read(client: KubeClient, work: W): Promise<Reading<W> | undefined>;
  /** A label selector that all its pods match, where one is known. */
  podSelector(work: W): string | undefined;

  priorityClasses(): PriorityClass[];
  /** Whether the action can only be taken on all the workloads of a job together. A cancel always is. */
  needsWholeJob?(work: W, intent: WorkIntent): boolean;
  /** For unfinished work. */
  refusal(work: W, intent: WorkIntent): Refusal | undefined;
  rights(work: W, action: WorkAction): Right[];
  effect(work: W, intent: WorkIntent): Effect;
  /** To be sent in order. One that several workloads of a job give is sent once. */
  writes(work: W, intent: WorkIntent): Write[];
  /** False where the cluster accepts the write but would refuse its dry run. */
  allowsDryRun?(write: Write): boolean;
  /** Whether the record shows that the controller has acted. */
  hasActed(work: W, intent: WorkIntent): boolean;
  warnings(work: W[], intent: WorkIntent): Notice[];
}
