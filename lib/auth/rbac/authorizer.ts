import type { Cluster } from '@/lib/cluster/cluster';
import type { SourceRules } from '@/lib/cluster/source-parts';
import type { Right } from '@/lib/kube/access';
import { sentence } from '@/lib/model/common/words';
import type { QueueRecord } from '@/lib/model/records';
import { TtlCache } from '../ttl-cache';
import type { Access } from '../viewer';
import { AccessReviews } from './access-reviews';
import type { Focus } from './focus';
import { DENIAL_MS, GRANT_MS, Grants } from './grants';
import { NamespaceNames } from './namespace-names';
import { type Lane, RateLimiter } from './rate-limiter';
import { holdsAmong, rbacAccess } from './rbac-access';
import { type Question, reviewAccess, type Subject } from './reviews';

export interface AuthorizerOptions {
  readOnly: boolean;
  discloses: boolean;
  reviewsPerSecond: number;
}

// A request waits for this many new access reviews. The rest run in the background.
const AWAITED_QUESTIONS = 60;
// With at most this many queues, each is reviewed for roles that name it, even if the request does not.
const FEW_QUEUES = 25;
const NAMED_DENIAL_MS = 1_000;
// The more rights there are to review, the longer a denial is cached, so a user costs a few reviews a second.
const DENIAL = { leastMs: 120_000, perQuestionMs: 300 };
// Beyond this many people, denials are kept longer, so that asking again never starves the renewal of grants.
const FEW_PEOPLE = 20;

/** Finds out what people may see and do in one cluster. All its reviews share one rate limit. */
export class Authorizer {
  private readonly limiter: RateLimiter;
  private readonly people: TtlCache<Grants>;
  private readonly namespaces: NamespaceNames;

  constructor(
    private readonly cluster: Cluster,
    private readonly options: AuthorizerOptions,
  ) {
    this.limiter = new RateLimiter(options.reviewsPerSecond);
    this.people = new TtlCache(cluster.clock, DENIAL_MS);
    this.namespaces = new NamespaceNames(cluster.client);
  }

  /** Asks the API server, bypassing the cache. Rejects if the review fails. */
  allows(subject: Subject, question: Question, lane: Lane = 'urgent'): Promise<boolean> {
    return this.limiter.run(lane, () => {
      this.cluster.signal.throwIfAborted();
      return reviewAccess(this.cluster.client, subject, question);
    });
  }

  async accessOf(subject: Subject, focus: Focus): Promise<Access> {
    const grants = this.grantsOf(subject);
    await Promise.all([
      grants.renew(),
      grants.settle(this.accessReviews(grants).clusterWide(), this.stretched(GRANT_MS)),
    ]);
    const settling = !grants.failure && (await this.narrowDown(subject, grants, focus));
    const { failure } = grants;
    return rbacAccess(this.cluster, {
      held: grants.held(),
      settling,
      progress: settling ? grants.progress() : undefined,
      discloses: this.options.discloses,
      fault: failure
        ? { status: 'connecting', message: `Your rights cannot be checked. ${sentence(failure)}` }
        : undefined,
    });
  }

  /** Reviews per namespace what was denied cluster-wide. Resolves to whether list rights remain unchecked. */
  private async narrowDown(subject: Subject, grants: Grants, focus: Focus): Promise<boolean> {
    const unasked = (rights: Right[]): Right[] => rights.filter((right) => !grants.wasAsked(right));
    const first = this.accessReviews(grants);
    const search = first.search(subject);
    const fresh = unasked(search);
    const toAwait = (rights: Right[], most: number): Right[] =>
      grants.sweeping && rights.length > most ? [] : rights.slice(0, most);
    const awaited = toAwait(fresh, AWAITED_QUESTIONS);
    await Promise.all([
      grants.settle(first.readsIn(focus.namespaces), NAMED_DENIAL_MS),
      grants.settle(awaited, DENIAL_MS),
    ]);

    // A new tenant's rights lie where nothing is yet. Only those with no other rights cost these reviews.
    const seesNothing = (): boolean => !grants.held().some(({ verb }) => verb === 'list');
    const everywhere = seesNothing() ? await this.namespaces.all() : [];
    const wider = everywhere?.length ? first.searchEmpty(subject, everywhere) : [];
    await grants.settle(
      toAwait(unasked(wider), AWAITED_QUESTIONS - Math.min(fresh.length, AWAITED_QUESTIONS)),
      DENIAL_MS,
    );

    // A user with one right in a namespace probably has others there.
    const homes = (): Set<string> => new Set(grants.held().flatMap(({ namespace }) => namespace ?? []));
    const second = this.accessReviews(grants);
    const near = [...second.readsIn(homes()), ...second.writesIn(homes())];
    await Promise.all([
      grants.settle(unasked(near).slice(0, AWAITED_QUESTIONS), DENIAL_MS),
      grants.settle(second.writesIn(focus.namespaces), GRANT_MS),
    ]);
    await grants.settle(
      this.accessReviews(grants).toActOn(this.queuesToAskAbout(grants, focus)),
      focus.queues.length > 0 ? GRANT_MS * 2 : this.stretched(GRANT_MS * 2),
    );

    // Background reviews may have found rights in another namespace meanwhile.
    const rest = [
      ...second.readsIn(homes()),
      ...second.writesIn(homes()),
      ...search,
      ...(seesNothing() ? wider : []),
    ];
    grants.sweep(rest, this.stretched(Math.max(DENIAL.leastMs, rest.length * DENIAL.perQuestionMs)));
    return !everywhere || unasked(rest).some(({ verb }) => verb === 'list');
  }

  private stretched(denialMs: number): number {
    return Math.min(denialMs * Math.max(1, this.people.size / FEW_PEOPLE), DENIAL_MS);
  }

  private queuesToAskAbout(grants: Grants, focus: Focus): [SourceRules, QueueRecord][] {
    const access = rbacAccess(this.cluster, { held: grants.held(), settling: false, discloses: false });
    return this.cluster.sources.flatMap((source) => {
      const scope = access.queueScope(source, false) === 'all' ? 'all' : access.queueScope(source, true);
      const listed = source.store.queuesFor(scope).filter((queue) => access.listsQueue(source, queue));
      return listed
        .filter(({ id }, index) => index === 0 || listed.length <= FEW_QUEUES || focus.queues.includes(id))
        .map((queue): [SourceRules, QueueRecord] => [source, queue]);
    });
  }

  private accessReviews(grants: Grants): AccessReviews {
    return new AccessReviews(this.cluster, this.options.readOnly, holdsAmong(grants.held()));
  }

  private grantsOf(subject: Subject): Grants {
    const key = JSON.stringify(subject);
    const grants =
      this.people.get(key) ??
      new Grants((right, lane) => this.allows(subject, right, lane), this.cluster.clock);
    return this.people.set(key, grants);
  }
}
