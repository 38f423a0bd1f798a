import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { Right } from '@/lib/kube/access';
import type { QueueRecord } from '@/lib/model/records';
import { sentence } from '@/lib/model/words';
import type { Focus } from './focus';
import { DENIAL_MS, GRANT_MS, Grants } from './grants';
import { type Lane, Pace } from './pace';
import { Questions } from './questions';
import { holdsAmong, rbacAccess } from './rbac-access';
import { Recent } from './recent';
import { type Question, reviewAccess, type Subject } from './reviews';
import type { Access } from './viewer';

export interface AuthorizerOptions {
  readOnly: boolean;
  discloses: boolean;
  reviewsPerSecond: number;
}

// A request waits for this many new questions. The rest are asked in the background.
const AWAITED_QUESTIONS = 60;
// Roles that name single queues are looked for unprompted only where that is cheap.
const FEW_QUEUES = 25;
const NAMED_DENIAL_MS = 1_000;
// The more there is to ask, the longer a denial stands, so that one person costs a few reviews a second.
const DENIAL = { leastMs: 120_000, perQuestionMs: 300 };

/** Finds out what people may see and do in one cluster. All its reviews share one rate limit. */
export class Authorizer {
  private readonly pace: Pace;
  private readonly people: Recent<Grants>;

  constructor(
    private readonly cluster: Cluster,
    private readonly options: AuthorizerOptions,
  ) {
    this.pace = new Pace(options.reviewsPerSecond);
    this.people = new Recent(cluster.clock, DENIAL_MS);
  }

  /** A fresh answer. Rejects when there is none. */
  allows(subject: Subject, question: Question, lane: Lane = 'urgent'): Promise<boolean> {
    return this.pace.run(lane, () => {
      this.cluster.signal.throwIfAborted();
      return reviewAccess(this.cluster.client, subject, question);
    });
  }

  async accessOf(subject: Subject, focus: Focus): Promise<Access> {
    const grants = this.grantsOf(subject);
    await Promise.all([grants.renew(), grants.settle(this.questions(grants).clusterWide(), GRANT_MS)]);
    const settling = !grants.failure && (await this.narrowDown(subject, grants, focus));
    const { failure } = grants;
    return rbacAccess(this.cluster, {
      held: grants.held(),
      settling,
      discloses: this.options.discloses,
      fault: failure
        ? { status: 'connecting', message: `Your rights cannot be checked. ${sentence(failure)}` }
        : undefined,
    });
  }

  /** Asks namespace by namespace about what was denied cluster-wide. Resolves to whether more may be found to see. */
  private async narrowDown(subject: Subject, grants: Grants, focus: Focus): Promise<boolean> {
    const unasked = (rights: Right[]): Right[] => rights.filter((right) => !grants.wasAsked(right));
    const first = this.questions(grants);
    const search = first.search(subject);
    const fresh = unasked(search);
    const awaited =
      grants.sweeping && fresh.length > AWAITED_QUESTIONS ? [] : fresh.slice(0, AWAITED_QUESTIONS);
    await Promise.all([
      grants.settle(first.readsIn(focus.namespaces), NAMED_DENIAL_MS),
      grants.settle(awaited, DENIAL_MS),
    ]);

    // Where someone has one right, they probably have others.
    const homes = (): Set<string> => new Set(grants.held().flatMap(({ namespace }) => namespace ?? []));
    const second = this.questions(grants);
    const near = [...second.readsIn(homes()), ...second.writesIn(homes())];
    await Promise.all([
      grants.settle(unasked(near).slice(0, AWAITED_QUESTIONS), DENIAL_MS),
      grants.settle(second.writesIn(focus.namespaces), GRANT_MS),
    ]);
    await grants.settle(this.questions(grants).toActOn(this.queuesToAskAbout(grants, focus)), GRANT_MS * 2);

    // The background may have found a further home meanwhile.
    const rest = [...second.readsIn(homes()), ...second.writesIn(homes()), ...search];
    grants.sweep(rest, Math.min(Math.max(DENIAL.leastMs, rest.length * DENIAL.perQuestionMs), DENIAL_MS));
    return unasked(rest).some(({ verb }) => verb === 'list');
  }

  private queuesToAskAbout(grants: Grants, focus: Focus): [SchedulerSource, QueueRecord][] {
    const access = rbacAccess(this.cluster, { held: grants.held(), settling: false, discloses: false });
    return this.cluster.sources.flatMap((source) => {
      const listed = [...source.store.queues()].filter((queue) => access.listsQueue(source, queue));
      return listed
        .filter(({ id }, index) => index === 0 || listed.length <= FEW_QUEUES || focus.queues.includes(id))
        .map((queue): [SchedulerSource, QueueRecord] => [source, queue]);
    });
  }

  private questions(grants: Grants): Questions {
    return new Questions(this.cluster, this.options.readOnly, holdsAmong(grants.held()));
  }

  private grantsOf(subject: Subject): Grants {
    const key = JSON.stringify(subject);
    const grants =
      this.people.get(key) ??
      new Grants((right, lane) => this.allows(subject, right, lane), this.cluster.clock);
    return this.people.set(key, grants);
  }
}
