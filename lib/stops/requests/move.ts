// Gives a stop a new end, or a new time for its drain.

import { confirmByWatch } from '@/lib/operations/read-back';
import type { Viewer } from '@/lib/auth/viewer';
import type { Cluster } from '@/lib/cluster/cluster';
import { unless } from '@/lib/kube/errors';
import { Problem } from '@/lib/model/common/problem';
import type { StopMove, StopMoveAnswer } from '@/lib/model/stops/move';
import { follow, outcomeOf, type Verdict } from '@/lib/operations/follow';
import { sponsorOf } from '@/lib/stops/resource/notes';
import { isOver, sameTimes, type StopRecord } from '@/lib/stops/resource/record';
import { READ_ONLY_REASON, type ViewerContext } from '@/lib/viewer/context';
import { describeStop, findStop, rightsForStop, UNSEEN_QUEUES_REASON } from '../describe';
import { recordNow } from '../history';
import { moveRecord } from '../history/events';
import { type Move, planMove } from './move-preview';
import { movedSpec } from './spec';
import { checkOwnAccount, review } from './store';

// The controller writes the status of a stop that is draining often, and each write is a new version.
const TRIES = 8;
const CATCH_UP_MS = 2_000;

function ended(name: string): Problem {
  return new Problem('changed', `The stop ${name} has ended. To stop its queues again, make a new stop.`);
}

async function checkedMove(
  asker: Pick<Move, 'context' | 'viewer' | 'via'>,
  name: string,
  request: StopMove,
): Promise<Move> {
  const { context, viewer } = asker;
  const { cluster } = context;
  if (context.readOnly) throw new Problem('readOnly', READ_ONLY_REASON);
  const { record, stop } = findStop(context, name);
  if (isOver(record, cluster.clock.now())) throw ended(name);
  if (stop.move.reason === UNSEEN_QUEUES_REASON) throw new Problem('forbidden', UNSEEN_QUEUES_REASON);
  const spec = movedSpec(record.spec, request, cluster.clock.now());
  // Taking a drain away needs the right to drain, as adding one does.
  const rights = rightsForStop(cluster, { ...spec, drainAt: spec.drainAt ?? record.spec.drainAt });
  await review(cluster, viewer, rights);
  if (cluster.stops.fault) throw new Problem('stopsUnavailable', cluster.stops.fault);
  await checkOwnAccount(cluster, 'patch', rights);
  return { ...asker, record, stop, spec };
}

async function write({ context, viewer, via, record, spec }: Move, request: StopMove): Promise<StopRecord> {
  const { cluster } = context;
  const { name, uid, generation = 0, lastMove } = record;
  const user = await viewer.nameIn(cluster);
  const drainBy = spec.drainAt === record.spec.drainAt ? lastMove?.drainBy : user;
  const notes = {
    move: { generation: generation + 1, user, via, reason: request.reason || undefined, drainBy },
    sponsor: sponsorOf(user, await viewer.subjectIn(cluster)),
  };
  for (let tries = 0; tries < TRIES; tries++) {
    const current = cluster.stops.get(name);
    const now = cluster.clock.now();
    if (current?.uid !== uid || isOver(current, now)) throw ended(name);
    // A repeat of this request has overtaken it.
    if (current.generation !== record.generation && sameTimes(current.spec, spec)) return current;
    if (current.generation !== record.generation) break;
    // The drain may have begun during the reviews.
    movedSpec(current.spec, request, now);
    const moving = cluster.stops.move(current, spec, notes, request.dryRun ?? false);
    const shown = (): StopRecord | undefined => {
      const stop = cluster.stops.get(name);
      return stop?.uid === uid && sameTimes(stop.spec, spec) ? stop : undefined;
    };
    const moved = await unless(
      request.dryRun ? moving : confirmByWatch(cluster, moving, shown),
      'conflict',
      'notFound',
    );
    if (moved) return moved;
    await cluster.until(() => cluster.stops.get(name) !== current, CATCH_UP_MS);
  }
  throw new Problem('changed', 'The stop changed meanwhile, and was left as it is. Preview again.');
}

function verdictOn({ stops }: Cluster, moved: StopRecord, steps: string[]): Verdict {
  const stop = stops.get(moved.name);
  if (stop?.uid !== moved.uid || stop.deleting || stop.endedBy)
    return new Problem('changed', `The stop ${moved.name} was ended meanwhile.`, { steps });
  if (!sameTimes(stop.spec, moved.spec))
    return new Problem('changed', `The times of ${moved.name} were moved again meanwhile.`, { steps });
  return (stop.status.observedGeneration ?? 0) >= (moved.generation ?? 0) ? 'done' : 'waiting';
}

/** It is done once the controller goes by the new times. */
export async function moveStop(
  asker: { context: ViewerContext; viewer: Viewer; via: string },
  name: string,
  request: StopMove,
  signal?: AbortSignal,
): Promise<StopMoveAnswer> {
  const move = await checkedMove(asker, name, request);
  const { context, record, spec } = move;
  const { cluster } = context;
  const plan = await planMove(move);
  if (sameTimes(record.spec, spec))
    return { ...plan.preview, outcome: request.dryRun ? 'preview' : 'unchanged', stop: move.stop, steps: [] };
  if (request.plan && !request.dryRun) plan.check(request.plan);

  const moved = await write(move, request);
  const steps = [`Change the times of the stop ${name}`];
  const shown = (version: StopRecord): StopMoveAnswer['stop'] => describeStop(context, version) ?? move.stop;
  if (request.dryRun) return { ...plan.preview, outcome: 'preview', stop: shown(moved), steps };
  const { user } = moved.lastMove ?? {};
  cluster.logger.info(
    { cluster: cluster.name, stop: name, user, start: spec.start, drainAt: spec.drainAt, end: spec.end },
    'stop moved',
  );
  const recorded = await recordNow(cluster, moveRecord(record, moved, cluster.clock.now()));
  const waitMs = (request.waitSeconds ?? 0) * 1000;
  const verdict =
    waitMs > 0 ? await follow(cluster, () => verdictOn(cluster, moved, steps), waitMs, signal) : 'waiting';
  const stop = shown(cluster.stops.get(name) ?? moved);
  return { ...plan.preview, outcome: outcomeOf(verdict), stop, steps, record: recorded };
}
