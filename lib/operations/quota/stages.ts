// One stage for each write, and a last one that waits for the controller.

import { createPatch, type Operation } from 'rfc6902';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { KubeObject } from '@/lib/kube/types';
import { listed } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { differenceInWords } from '@/lib/model/quota/vocabulary';
import type { QuotaEditor } from '@/lib/schedulers/editor';
import type { Guard, Stage, Write } from '@/lib/schedulers/plan';
import { TIMED_QUOTA } from '@/lib/schedulers/shared/spec-index';
import { differencesOf, type Draft } from './draft';
import { inOrder, type Step } from './order';

// A webhook reads from a cache, which may not yet have the step before.
const RETRIES_AFTER_A_STEP = 5;

function timedOf({ metadata }: KubeObject): string | undefined {
  return metadata.annotations?.[TIMED_QUOTA];
}

/** Only the fields that differ. A list of resource groups is atomic, so any other kind of patch would write all of it. */
export function specPatch(before: KubeObject, after: KubeObject): Operation[] {
  return createPatch({ spec: before.spec }, { spec: after.spec });
}

export function isUnchanged({ before, after }: Pick<Step, 'before' | 'after'>): boolean {
  return before !== undefined && specPatch(before, after).length === 0 && timedOf(before) === timedOf(after);
}

export function asCreated({
  apiVersion,
  kind,
  metadata: { name, namespace, annotations },
  spec,
}: KubeObject): { metadata: object } {
  const object = { apiVersion, kind, metadata: { name, namespace, annotations }, spec };
  return object;
}

function writeOf(editor: QuotaEditor, step: Step, generation: number): Write {
  const { resource, name, namespace, before, after } = step;
  const address = { name, namespace };
  if (!before) return { verb: 'create', resource, address, object: asCreated(after) };
  const { uid, resourceVersion, annotations } = before.metadata;
  const check: Guard['check'] = (current) => {
    if (current.metadata.generation === generation && timedOf(current) === timedOf(before)) return 'apply';
    const isDone =
      differencesOf(editor, { ...step, before: current }).length === 0 && timedOf(current) === timedOf(after);
    return isDone ? 'skip' : 'changed';
  };
  const notes = createPatch(
    { metadata: { annotations } },
    { metadata: { annotations: after.metadata.annotations } },
  );
  const path = `/metadata/annotations/${TIMED_QUOTA.replace('/', '~1')}`;
  const patch = [
    // Unlike the resourceVersion, it does not change with the status of a busy queue.
    { op: 'test', path: '/metadata/generation', value: generation },
    ...(notes.length > 0 && timedOf(before) ? [{ op: 'test', path, value: timedOf(before) }] : []),
    ...specPatch(before, after),
    ...notes,
  ];
  return { verb: 'patch', resource, address, uid, patch, guard: { resourceVersion, check } };
}

function describe(editor: QuotaEditor, step: Step): string {
  if (!step.before) return `Create ${step.kind} ${queueLabel(step.id)}`;
  const changes = differencesOf(editor, step).map(differenceInWords);
  return changes.length > 0 ? `Change ${listed(changes, 4)}` : `Change when ${step.name} is put back`;
}

function retrying(stage: Stage, retries: number): Stage {
  return retries === 0 ? stage : { ...stage, onRefusal: () => [retrying(stage, retries - 1)] };
}

function awaitController({ scheduler, store, driver }: SchedulerSource, ids: string[]): Stage {
  return {
    description: `Wait until ${scheduler.title} has taken it`,
    writes: [],
    remaining: () =>
      ids.flatMap((id) => store.queue(id) ?? []).filter((queue) => !driver.editor.hasTaken(queue)).length,
    silence: () => `The change is saved. Check that the controller of ${scheduler.title} is running.`,
  };
}

export function stagesOf({ source, edits, until }: Draft): Stage[] {
  const { store, driver } = source;
  const { editor } = driver;
  const generations = new Map<string, number>();
  const stages = inOrder(editor, edits, until !== undefined).map((step): Stage => {
    const { id, before, after, dependent, fields } = step;
    const generation = generations.get(id) ?? before?.metadata.generation ?? 0;
    generations.set(id, generation + Number(!before || specPatch(before, after).length > 0));
    const isShown = ({ metadata }: KubeObject): boolean =>
      fields.length > 0 ? editor.specs.shows(id, metadata) : store.queue(id)?.uid === metadata.uid;
    const stage = {
      description: describe(editor, step),
      writes: [writeOf(editor, step, generation)],
      remaining: (written: KubeObject[]) => written.filter((object) => !isShown(object)).length,
      skipDryRun: dependent,
    };
    return retrying(stage, dependent ? RETRIES_AFTER_A_STEP : 0);
  });
  return stages.length > 0
    ? [
        ...stages,
        awaitController(
          source,
          edits.map(({ id }) => id),
        ),
      ]
    : [];
}
