import type { Viewer } from '@/lib/auth/viewer';
import type { Cluster } from '@/lib/cluster/cluster';
import type { Outcome } from '@/lib/model/actions/action';
import { Problem } from '@/lib/model/common/problem';
import type { StopBrief } from '@/lib/model/stops/stop';
import { isTrouble } from '@/lib/model/stops/vocabulary';
import { follow, outcomeOf, type Verdict } from '@/lib/operations/follow';
import { createCommand } from '@/lib/operations/kubectl';
import type { StopSpec } from '@/lib/stops/resource/definition';
import { briefOf, isOver, type StopRecord } from '@/lib/stops/resource/record';
import { stopManifest } from '@/lib/stops/resource/store';
import type { ViewerContext } from '@/lib/viewer/context';
import type { StopRequest } from './spec';
import { storeStop } from './store';

function verdictOn({ stops, clock }: Cluster, { name }: StopRecord, id: string): Verdict {
  const stop = stops.get(name);
  const entry = stop?.entries.get(id);
  if (entry?.result === (stop?.spec.then === 'Delete' ? 'Deleted' : 'InEffect') && entry) return 'done';
  if (!stop || isOver(stop, clock.now()))
    return new Problem('changed', `The stop ${name} was ended meanwhile.`);
  if (!isTrouble(entry?.result)) return 'waiting';
  return new Problem(
    'noEffect',
    `The stop ${name} stands, but has not taken effect. ${entry?.message ?? ''}`.trim(),
    {
      steps: [`Create the stop ${name}`],
    },
  );
}

interface Made {
  stop: StopBrief;
  /** The equivalent kubectl commands. */
  commands: string[];
  outcomeOf(id: string): Outcome;
}

/** Stores the stop, and follows it for as long as the caller will wait. A later start is not waited for. */
export async function storeAndFollow(
  context: ViewerContext,
  viewer: Viewer,
  spec: StopSpec,
  stopRequest: StopRequest,
  signal?: AbortSignal,
): Promise<Made> {
  const { cluster } = context;
  const { stop, fresh } = await storeStop(context, viewer, spec, stopRequest.dryRun ?? false);
  const commands = [createCommand(stopManifest({ name: stop.name }, spec))];
  if (stopRequest.dryRun) return { stop: briefOf(stop), commands, outcomeOf: () => 'preview' };
  const waitMs =
    Date.parse(spec.start ?? '') > cluster.clock.now() ? 0 : (stopRequest.waitSeconds ?? 0) * 1000;
  const verdictOnAll = (): Verdict => {
    const { status, entries } = cluster.stops.get(stop.name) ?? stop;
    const awaited = [...entries.keys()].some((id) => verdictOn(cluster, stop, id) === 'waiting');
    return status.phase === undefined || awaited ? 'waiting' : 'done';
  };
  if (waitMs > 0) await follow(cluster, verdictOnAll, waitMs, signal);
  return {
    stop: briefOf(cluster.stops.get(stop.name) ?? stop),
    commands,
    outcomeOf(id) {
      if (waitMs === 0) return fresh ? 'accepted' : 'unchanged';
      return outcomeOf(verdictOn(cluster, stop, id));
    },
  };
}
