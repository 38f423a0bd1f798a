import PQueue from 'p-queue';
import { remembered } from '@/lib/model/common/intern';
import { MultiMap } from '@/lib/model/common/multimap';
import type { ClusterEvent, Notice } from '@/lib/model/common/schemas';
import { formatNumber, listed, sentence } from '@/lib/model/common/words';
import { type KubeClient, PAGE_SIZE } from './client';
import { isKubeError, KubeError } from './errors';
import { eventsAbout } from './events';
import type { Query } from './transport';
import {
  EVENTS,
  type KubeList,
  type KubeObject,
  type ObjectAddress,
  qualifiedName,
  type Resource,
  type ResourceFamily,
  resourcePath,
} from './types';

const CONCURRENT_REQUESTS = 8;
const OVER_BUDGET = new KubeError('throttled', 'the search reached its limit of requests');

interface GroupList {
  groups?: { name: string; versions?: { version: string }[] }[];
}

export interface Selectors {
  namespace?: string | undefined;
  labelSelector?: string | undefined;
  fieldSelector?: string | undefined;
}

export interface Page {
  items: KubeObject[];
  status: 'whole' | 'truncated' | 'unreadable';
}

/**
 * Sends the reads of one job search: no request twice, at most `maxRequests`, and one page per list. A failed read does
 * not fail the search, and `gaps` names the lists that were incomplete.
 */
export class BoundedReader {
  private readonly answers = new Map<string, Promise<unknown>>();
  private readonly requests = new PQueue({ concurrency: CONCURRENT_REQUESTS });
  private readonly forbidden = new MultiMap<string, string>();
  private readonly failed = new MultiMap<string, string>();
  private readonly truncated = new Set<string>();

  constructor(
    private readonly client: KubeClient,
    private readonly signal: AbortSignal,
    private readonly maxRequests: number,
  ) {}

  /** Picks a served version. One request covers all groups; if it fails, the preferred version is assumed. */
  async served({ group, versions, plural }: ResourceFamily): Promise<Resource | undefined> {
    const list = group ? await this.json<GroupList>('/apis') : undefined;
    const offered =
      list && !isKubeError(list)
        ? (list.groups?.find(({ name }) => name === group)?.versions ?? [])
        : undefined;
    const version = versions.find((one) => offered?.some((other) => other.version === one) ?? true);
    return version ? { group, version, plural } : undefined;
  }

  async get(resource: Resource, address: ObjectAddress): Promise<KubeObject | 'missing' | 'unreadable'> {
    // Names come from labels and owner references, where anything can be written.
    if (!/^\w[\w.:-]*$/.test(address.name)) return 'missing';
    const answer = await this.json<KubeObject>(resourcePath(resource, address));
    if (!isKubeError(answer)) return answer;
    return answer.kind === 'notFound' ? 'missing' : 'unreadable';
  }

  async list(resource: Resource, { namespace, ...selectors }: Selectors): Promise<Page> {
    const path = resourcePath(resource, { namespace });
    const answer = await this.json<KubeList<KubeObject>>(path, { ...selectors, limit: PAGE_SIZE });
    if (isKubeError(answer)) {
      if (answer.kind === 'notFound') return { items: [], status: 'whole' };
      this.noteFailure(answer, resource, namespace);
      return { items: [], status: 'unreadable' };
    }
    if (!answer.metadata.continue) return { items: answer.items, status: 'whole' };
    this.truncated.add(qualifiedName(resource));
    return { items: answer.items, status: 'truncated' };
  }

  /** Newest first. */
  async events({ metadata: { uid, namespace } }: KubeObject): Promise<ClusterEvent[]> {
    const answer = await this.once(`events ${uid}`, () => eventsAbout(this.client, { uid, namespace }));
    if (!isKubeError(answer)) return answer;
    this.noteFailure(answer, EVENTS, namespace);
    return [];
  }

  gaps(): Notice[] {
    const all = (names: Iterable<string>): string => listed([...names].sort(), 6);
    const places = new MultiMap<string, string>();
    for (const place of this.forbidden.keys()) places.add(all(this.forbidden.get(place)), place);
    const gaps = [
      ...[...places.keys()].map((resources) => ({
        code: 'forbidden',
        message: `You may not list ${resources} in ${all(places.get(resources))}.`,
      })),
      ...[...this.failed.keys()].map((cause) => ({
        code: cause === OVER_BUDGET.message ? 'truncated' : 'failed',
        message: sentence(`could not read ${all(this.failed.get(cause))}: ${cause}`),
      })),
    ];
    if (this.truncated.size === 0) return gaps;
    const message = `Only the first ${formatNumber(PAGE_SIZE)} of ${all(this.truncated)} were read. Give the whole name, or a namespace.`;
    return [...gaps, { code: 'truncated', message }];
  }

  private noteFailure({ kind, message }: KubeError, resource: Resource, namespace: string | undefined): void {
    if (kind === 'forbidden') this.forbidden.add(namespace ?? 'the whole cluster', qualifiedName(resource));
    else
      this.failed.add(this.signal.aborted ? 'the search ran out of time' : message, qualifiedName(resource));
  }

  private json<T>(path: string, query: Query = {}): Promise<T | KubeError> {
    const { client, signal } = this;
    return this.once(path + JSON.stringify(query), () => client.json<T>({ path, query, signal }));
  }

  private once<T>(key: string, send: () => Promise<T>): Promise<T | KubeError> {
    if (!this.answers.has(key) && this.answers.size >= this.maxRequests) return Promise.resolve(OVER_BUDGET);
    return remembered(this.answers, key, () =>
      this.requests.add(send).catch((error: unknown) => {
        if (!isKubeError(error) || error.kind === 'unauthorized') throw error;
        return error;
      }),
    ) as Promise<T | KubeError>;
  }
}
