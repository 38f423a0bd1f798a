// Events as the bodies of requests, in Slack's format or as CloudEvents.

import { randomUUID } from 'node:crypto';
import { isoTime } from '@/lib/model/common/clock';
import { formatNumber, listed, oneLine, plural } from '@/lib/model/common/words';
import { EVENT_NAMES, EVENT_TYPES, type EventType, type WebhookEvent } from './event';
import type { Webhook } from './settings';

/** More than this at once are a flood, and become one message. */
export const SINGLE_MESSAGES = 3;
/** Of each type, so that a flood of one does not hide another. */
const LISTED_PER_TYPE = 5;
const TEXT_LENGTH = 800;

export interface Origin {
  cluster: string;
  publicUrl: string | undefined;
}

export interface Message {
  contentType: string;
  body: string;
  /** Those that it tells of or counts. */
  events: WebhookEvent[];
}

/** Slack takes `<…>` for a mention or a link. Its look-alikes also take a bare `@channel`, unless that is split. */
export function slackText(text: string): string {
  const line = oneLine(text);
  return (line.length > TEXT_LENGTH ? `${[...line.slice(0, TEXT_LENGTH + 1)].slice(0, -1).join('')}…` : line)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('@', '@\u200b');
}

function urlOf({ link }: WebhookEvent, { publicUrl }: Origin): string | undefined {
  return publicUrl && publicUrl.replace(/\/+$/, '') + link;
}

interface Digest {
  title: string;
  counts: Partial<Record<EventType, number>>;
  shown: WebhookEvent[];
}

function digestOf(events: WebhookEvent[]): Digest {
  const groups = EVENT_NAMES.map((type) => ({ type, all: events.filter((one) => one.type === type) })).filter(
    ({ all }) => all.length > 0,
  );
  const parts = groups.map(({ type, all }) => plural(all.length, EVENT_TYPES[type][0], EVENT_TYPES[type][1]));
  return {
    title: listed(parts, parts.length),
    counts: Object.fromEntries(groups.map(({ type, all }) => [type, all.length])),
    shown: groups.flatMap(({ all }) => all.slice(0, LISTED_PER_TYPE)),
  };
}

function forSlack(events: WebhookEvent[], origin: Origin): object {
  const { title, shown } = digestOf(events);
  const lines = shown.map((one) =>
    [slackText(`${one.title}. ${one.message}`), urlOf(one, origin)?.replaceAll('&', '&amp;')]
      .filter(Boolean)
      .join(' '),
  );
  const more = events.length - shown.length;
  const digest = [
    title,
    ...lines.map((line) => `• ${line}`),
    ...(more ? [`and ${formatNumber(more)} more`] : []),
  ];
  const text = `[${slackText(origin.cluster)}] ${(events.length > 1 ? digest : lines).join('\n')}`;
  return { text, mrkdwn: false, unfurl_links: false, unfurl_media: false };
}

function asCloudEvent(events: WebhookEvent[], origin: Origin, now: number): object {
  const { cluster } = origin;
  const dataOf = (one: WebhookEvent): object => ({
    title: one.title,
    message: one.message,
    url: urlOf(one, origin),
    ...one.details,
  });
  const envelope = {
    specversion: '1.0',
    id: randomUUID(),
    source: `/sluice/clusters/${encodeURIComponent(cluster)}`,
    time: isoTime(now),
    datacontenttype: 'application/json',
  };
  const [only] = events;
  if (only && events.length === 1) {
    const subject = only.subject || undefined;
    return { ...envelope, type: `dev.sluice.${only.type}`, subject, data: { cluster, ...dataOf(only) } };
  }
  const { title, counts, shown } = digestOf(events);
  const some = shown.map((one) => ({ type: `dev.sluice.${one.type}`, ...dataOf(one) }));
  const data = { cluster, title, total: events.length, counts, events: some };
  return { ...envelope, type: 'dev.sluice.digest', data };
}

/** For the events that came together. */
export function messagesFor(
  events: WebhookEvent[],
  format: Webhook['format'],
  origin: Origin,
  now: number,
): Message[] {
  const groups = events.length > SINGLE_MESSAGES ? [events] : events.map((one) => [one]);
  return groups.map((some) => ({
    events: some,
    contentType: `application/${format === 'slack' ? 'json' : 'cloudevents+json'}; charset=utf-8`,
    body: JSON.stringify(format === 'slack' ? forSlack(some, origin) : asCloudEvent(some, origin, now)),
  }));
}
