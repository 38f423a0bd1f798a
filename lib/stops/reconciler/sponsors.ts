import PQueue from 'p-queue';
import { firstDenied, keyOf, reviewAccess } from '@/lib/auth/rbac/reviews';
import type { Cluster } from '@/lib/cluster/cluster';
import { describeRight, type Right } from '@/lib/kube/access';
import { messageOf } from '@/lib/kube/errors';
import { remembered } from '@/lib/model/common/intern';
import { sentence } from '@/lib/model/common/words';
import { AUTHORIZED, type StopCondition } from '@/lib/stops/resource/definition';
import type { Sponsor } from '@/lib/stops/resource/notes';
import { isOver, type StopRecord } from '@/lib/stops/resource/record';
import { rightsForStop } from '../describe';

export type Authorization = Pick<StopCondition, 'status' | 'reason' | 'message'>;

const REVIEW_EVERY_MS = 20_000;
const CONCURRENT_STOPS = 2;

/** What was known of the sponsor that the stop has now. */
function onRecord({ status, generation, lastMove }: StopRecord): StopCondition | undefined {
  const condition = status.conditions?.find(({ type }) => type === AUTHORIZED);
  return (condition?.observedGeneration ?? 0) >= Math.min(lastMove?.generation ?? 0, generation ?? 0)
    ? condition
    : undefined;
}

export function authorizationOf(
  { user, partial }: Sponsor,
  lacking: Right | undefined,
  earlier: Authorization | undefined,
): Authorization {
  if (!lacking)
    return { status: 'True', reason: 'RightsHeld', message: `${user} has the rights for this stop.` };
  if (partial && (earlier?.status ?? 'Unknown') === 'Unknown') {
    const message = `Sluice cannot tell whether ${user} still has ${describeRight(lacking)}: it does not know all their groups and attributes.`;
    return { status: 'Unknown', reason: 'IdentityIncomplete', message };
  }
  return {
    status: 'False',
    reason: 'RightsLost',
    message: `${user} no longer has ${describeRight(lacking)}.`,
  };
}

/** Reviews again and again, beside the reconciler's passes, whether the people behind stops still have the rights. */
export class SponsorReviews {
  /** By the stop's UID. A review holds for one generation, since a move can change the sponsor and the steps. */
  private readonly reviews = new Map<
    string,
    { generation: number | undefined; dueAt: number; found?: Authorization }
  >();
  private readonly turns = new PQueue({ concurrency: CONCURRENT_STOPS });

  constructor(
    private readonly cluster: Cluster,
    private readonly changed: () => void,
  ) {}

  of(stop: StopRecord): Authorization | undefined {
    const review = this.reviews.get(stop.uid);
    return (review?.generation === stop.generation ? review?.found : undefined) ?? onRecord(stop);
  }

  /** Starts the reviews that are due. */
  refresh(stops: StopRecord[]): void {
    const { clock, client } = this.cluster;
    const uids = new Set(stops.map(({ uid }) => uid));
    for (const uid of this.reviews.keys()) if (!uids.has(uid)) this.reviews.delete(uid);
    // One person's many stops mostly rest on the same few rights.
    const answers = new Map<string, Promise<boolean>>();
    const dueAt = clock.now() + REVIEW_EVERY_MS;
    for (const stop of stops) {
      const { sponsor, generation, uid } = stop;
      const last = this.reviews.get(uid);
      const current = last && last.generation === generation && last.dueAt > clock.now();
      if (!sponsor || current || isOver(stop, clock.now())) continue;
      const review = { generation, dueAt: Infinity, found: this.of(stop) };
      this.reviews.set(uid, review);
      const subject = { user: sponsor.user, groups: sponsor.groups };
      const ask = (right: Right): Promise<boolean> =>
        remembered(answers, JSON.stringify([subject, keyOf(right)]), () =>
          reviewAccess(client, subject, right),
        );
      void this.turns.add(async () => {
        const earlier = review.found;
        review.found = await this.review(stop, sponsor, ask, earlier);
        review.dueAt = dueAt;
        if (review.found.message !== earlier?.message) this.changed();
      });
    }
  }

  private async review(
    { spec, editors }: StopRecord,
    sponsor: Sponsor,
    ask: (right: Right) => Promise<boolean>,
    earlier: Authorization | undefined,
  ): Promise<Authorization> {
    // A drain that was added with kubectl is not the sponsor's.
    const rights = rightsForStop(this.cluster, editors.drainAt ? { ...spec, drainAt: undefined } : spec);
    try {
      return authorizationOf(sponsor, await firstDenied(rights, ask), earlier);
    } catch (error) {
      const message = `The rights of ${sponsor.user} cannot be checked. ${sentence(messageOf(error))}`;
      // A failed review must not clear the flag.
      return earlier?.status === 'False' ? earlier : { status: 'Unknown', reason: 'ReviewFailed', message };
    }
  }
}
