import type { Resource } from '@/lib/kube/types';
import type { Amounts } from '@/lib/model/common/quantity';
import type { Sandbox } from '..';
import type { ControlLoop } from '../support/control-loop';
import type { Draw } from './draw';

/** What a stream submitted in the demo's generated past. */
export interface PastStream {
  /** Ids of the queue that it submits to, and of the one that grants the quota. */
  queue: string;
  grantedBy: string;
  /** Queues with the same lend to each other. */
  cohort: string | undefined;
  /** The scheduler's own object, and its owner. */
  kinds: { work: string; apiVersion: string };
  namesPreemptor: boolean;
  job(draw: Draw): { name: string; user: string; requests: Amounts; runSeconds: number };
}

/** One team's flow of jobs into one queue. */
export interface Stream {
  /** Made by the demo. */
  namespace: string;
  resource: Resource;
  /** How many jobs are there from the start. */
  backlog: number;
  /** The mean time between later arrivals. */
  everySeconds: number;
  /** No job arrives while this many of the stream's exist, finished ones included. */
  limit: number;
  /** A new job. It must delete itself some time after it ends. */
  job(draw: Draw): { metadata: { labels?: Record<string, string> } };
  past?: PastStream | undefined;
}

/** One scheduler's part of the demo. */
export interface Scene {
  /** Makes the queues. The streams' namespaces exist. */
  setUp(sandbox: Sandbox): Promise<void>;
  streams: Stream[];
  /** Runs once the backlog is in, for queues that are stopped with work in them. */
  afterBacklog?(sandbox: Sandbox): Promise<void>;
  /** Plays the parts of a cluster that are neither scheduler nor node. */
  controller?(sandbox: Sandbox): ControlLoop;
}
