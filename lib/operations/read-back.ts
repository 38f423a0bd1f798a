// A write whose answer is lost may have been applied. It is never sent again, because that could overrule a
// later change. What the cluster shows decides.

import { isDeepStrictEqual } from 'node:util';
import type { Cluster } from '@/lib/cluster/cluster';
import { isKubeError, type KubeError, mayHaveBeenApplied } from '@/lib/kube/errors';
import { toProblem } from '@/lib/kube/problem';
import { type KubeObject, objectKey } from '@/lib/kube/types';
import { backoffMs } from '@/lib/model/common/backoff';
import { pause } from '@/lib/model/common/clock';
import { Problem } from '@/lib/model/common/problem';
import type { Write } from '@/lib/schedulers/plan';
import { DOUBT_MS } from './doubt';
import type { Sent, Writer } from './writer';

export interface ReadBackContext {
  cluster: Cluster;
  writer: Writer;
  timeoutMs: number;
  signal: AbortSignal;
}

const LOOKS = { firstMs: 200, maxMs: 2_000, jitter: true };
// A gateway or a server that was paused can still pass a write on after its sender has given up.
const LATE_ARRIVAL_MS = 15_000;

export function notApplied(lost: KubeError): Problem {
  return new Problem(
    toProblem(lost).code,
    `The answer was lost (${lost.message}). By what the cluster shows since, the change was not applied. It is safe to repeat.`,
  );
}

export function leftUnknown(lost: KubeError, why: string): Problem {
  return new Problem(
    'outcomeUnknown',
    `The answer was lost (${lost.message}), and ${why}, so it is not known whether the change was applied. It is safe to repeat.`,
  );
}

/** A JSON patch without a guard tests what it removes, so a test that fails shows that it is gone. */
function showsJsonPatch(object: KubeObject, steps: { op: string; path: string; value?: unknown }[]): boolean {
  const at = (path: string): unknown =>
    path
      .split('/')
      .slice(1)
      .reduce<unknown>((value, name) => (value as Record<string, unknown> | undefined)?.[name], object);
  return steps.some(({ op, path, value }) => op === 'test' && at(path) !== value);
}

/** Whether a JSON merge patch would change nothing in `value`. */
function showsMergePatch(value: unknown, patch: unknown): boolean {
  if (patch === undefined) return true;
  if (patch === null) return value === undefined || value === null;
  if (typeof patch !== 'object' || Array.isArray(patch)) return isDeepStrictEqual(value, patch);
  const fields = value as Record<string, unknown> | null | undefined;
  return Object.entries(patch).every(([name, wanted]) => showsMergePatch(fields?.[name], wanted));
}

/** Undefined if the object shows no trace of the write. */
function judge(write: Write, current: KubeObject | undefined, lost: KubeError): Sent | undefined {
  // A controller deletes a request as it takes it, so only the effect can tell.
  if (write.verb === 'request') return current ? { write, object: current } : { write, lost };
  if (write.verb === 'create') return current && { write, object: current };
  const object = current?.metadata.uid === write.uid ? current : undefined;
  if (write.verb === 'delete') return !object || object.metadata.deletionTimestamp ? { write } : undefined;
  if (!object && !write.guard) return { write, skipped: true };
  const { patch, guard } = write;
  const shows = (one: KubeObject): boolean => {
    if (!Array.isArray(patch)) return showsMergePatch(one, patch);
    return guard ? guard.check(one) === 'skip' : showsJsonPatch(one, patch);
  };
  if (object && shows(object)) return { write, object };
  if (object && guard?.check(object) !== 'changed') return undefined;
  throw new Problem(
    'changed',
    `Someone else changed ${objectKey(write.address)} meanwhile. Look at it again.`,
  );
}

async function readBack(context: ReadBackContext, write: Write, lost: KubeError): Promise<Sent> {
  const { cluster, writer, timeoutMs, signal } = context;
  const { clock } = cluster;
  let deadline: number | undefined;
  for (let looks = 0; !signal.aborted; looks++) {
    try {
      const sent = judge(write, await writer.read(write, cluster.client, signal), lost);
      if (sent) return sent;
      // The API server itself has finished with the request, as when a webhook is down.
      if (lost.answer.status === 500) throw toProblem(lost);
      deadline ??= clock.now() + Math.min(timeoutMs, LATE_ARRIVAL_MS);
      if (clock.now() >= deadline) throw notApplied(lost);
    } catch (error) {
      if (!isKubeError(error)) throw error;
      if (isKubeError(error, 'forbidden', 'unauthorized'))
        throw leftUnknown(lost, `${objectKey(write.address)} may not be read`);
    }
    await pause(clock, backoffMs(LOOKS, looks), signal);
  }
  throw leftUnknown(lost, 'Sluice was stopped before it could look');
}

/** Sends a write. If its answer is lost, this lasts until the cluster shows what became of it. */
export async function sendAndConfirm(context: ReadBackContext, write: Write): Promise<Sent> {
  try {
    return await context.writer.send(write);
  } catch (error) {
    if (!mayHaveBeenApplied(error)) throw error;
    return readBack(context, write, error);
  }
}

/** The same for a write of one of Sluice's own objects. `shown` gives its result once the watch has it. */
export async function confirmByWatch<T>(
  cluster: Cluster,
  writing: Promise<T>,
  shown: () => T | undefined,
): Promise<T> {
  try {
    return await writing;
  } catch (error) {
    if (!mayHaveBeenApplied(error)) throw error;
    await cluster.until(() => shown() !== undefined, DOUBT_MS);
    const result = shown();
    if (result === undefined) throw leftUnknown(error, 'the watch shows nothing yet');
    return result;
  }
}
