import type { Query } from '@/lib/model/stream';

/** Each type of event, with what a digest calls it. A digest lists them in this order. */
export const EVENT_TYPES = {
  'window.near': ['window is near', 'windows are near'],
  'window.begun': ['window has begun', 'windows have begun'],
  'window.ended': ['window has ended', 'windows have ended'],
  'drain.stuck': ['drain is stuck', 'drains are stuck'],
  budget: ['budget warning', 'budget warnings'],
  attention: ['new entry in Needs attention', 'new entries in Needs attention'],
  preemption: ['preemption', 'preemptions'],
} as const;
export type EventType = keyof typeof EVENT_TYPES;
export const EVENT_NAMES = Object.keys(EVENT_TYPES) as EventType[];

/** Something that a webhook is told of. It holds only what that webhook's readers may see. */
export interface WebhookEvent {
  type: EventType;
  /** The same on every replica and after a restart, so that the event is sent once. */
  key: string;
  /** The stop, the queue or the job. Empty for none. */
  subject: string;
  title: string;
  message: string;
  /** The path of the page that tells more. */
  link: string;
  /** For programs. */
  details: Record<string, Query[string] | boolean | object>;
}
