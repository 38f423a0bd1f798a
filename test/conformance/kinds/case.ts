import { isDeepStrictEqual } from 'node:util';
import type { Resource } from '@/lib/kube/types';
import type { Preview } from '@/lib/model/actions/action';
import { type Effect, noCounts } from '@/lib/model/vocabulary';
import { type Case, type CaseContext, defineCase } from '../harness';
import type { Release } from '../harness/releases';
import { asCell, ask, type Cell, NEW_PRIORITY, type Place, type Row, shownJob, type Step } from './table';

/** What the cluster itself shows of a row's job. Nothing of it comes from Sluice. */
export interface Observed {
  /** Whether the object that its user submitted is there, and not being deleted. */
  exists: boolean;
  /** Its Workloads or PodGroups that have not finished. */
  workloads: number;
  /** The cores that they hold. */
  held: number;
  /** The UIDs of its pods that run and are not terminating. */
  running: string[];
  priorities: number[];
  /** Ids. */
  queues: string[];
}

/** One scheduler's part in a case. */
export interface KindScene extends Place {
  /** Resolves once the job runs, as far as its quota allows. */
  submit(): Promise<unknown>;
  /** Removes what is left of it, past Sluice. */
  remove(): Promise<unknown>;
  observe(): Promise<Observed>;
  /** What a replay needs in order to give the same previews. */
  resources: Resource[];
}

const STOPPING: Effect[] = ['evicted', 'lost', 'cancelled'];
const PODS_STAY = ['podsOutliveGroup', 'podsRemain'];

/** What must be seen after the action, worked out from its preview alone. */
function promisedBy(
  { impact, freed, warnings }: Preview,
  step: Step,
  before: Observed,
  place: Place,
): Partial<Observed> {
  const has = (effect: Effect) => (impact?.[effect].count ?? 0) > 0;
  if (has('cancelled')) {
    const running = warnings.some(({ code }) => PODS_STAY.includes(code)) ? before.running : [];
    return { exists: false, workloads: 0, held: before.held - (freed.cpu ?? 0), running };
  }
  return {
    ...(has('lost') ? {} : { exists: true, workloads: before.workloads }),
    held: before.held - (freed.cpu ?? 0),
    running: STOPPING.some(has) ? [] : before.running,
    ...(step === 'priorityClass' && { priorities: [NEW_PRIORITY.ofClass] }),
    ...(step === 'priorityNumber' && { priorities: [NEW_PRIORITY.number] }),
    ...(step === 'move' && { queues: [place.otherQueue] }),
  };
}

class Run {
  /** Where the job is now. A move changes that. */
  private place: Place;

  constructor(
    private readonly t: CaseContext,
    private readonly row: Row,
    private readonly scene: KindScene,
  ) {
    this.place = scene;
  }

  async start() {
    const { t, row, scene } = this;
    this.place = scene;
    await scene.submit();
    await t.expect
      .poll(() => shownJob(t.api, scene.namespace))
      .toEqual([{ shown: row.shown, counts: row.counts }]);
  }

  /** Waits for `promised`, and then checks that it lasts. */
  async expectSeen(label: string, promised: Partial<Observed>) {
    const { t, scene } = this;
    await t.expect.poll(() => scene.observe(), { message: label }).toMatchObject(promised);
    await t.afterMarker();
    const seen = await scene.observe();
    t.expect(seen, label).toMatchObject(promised);
    t.checkpoint(label, { ...seen, running: seen.running.length });
  }

  /** Resolves to the preview, unless it was refused. */
  async take(step: Step, cell: Cell, label: string = step): Promise<Preview | undefined> {
    const { t, scene, place } = this;
    const preview = () => ask(t.api, place, step, { dryRun: true });
    await t.expect.poll(async () => asCell(await preview(), cell), { message: label }).toEqual(cell);
    const before = await scene.observe();
    if ('refused' in cell) {
      t.expect(asCell(await ask(t.api, place, step, {}), cell), label).toEqual(cell);
      t.expect(await scene.observe(), label).toEqual(before);
      return undefined;
    }

    const { body } = await preview();
    const promised = promisedBy(body, step, before, place);
    const ends = !cell.blocks;
    const answer = await ask(t.api, place, step, { plan: body.plan, waitSeconds: ends ? 120 : 0 });
    t.expect(answer.body.outcome, `${label}: ${JSON.stringify(answer.body)}`).toBe(
      ends ? 'done' : 'accepted',
    );
    t.expect((await scene.observe()).held, `the quota when ${label} is done`).toBe(promised.held);
    await this.expectSeen(label, promised);
    if (step === 'move') this.place = { ...place, queue: place.otherQueue, otherQueue: place.queue };
    return body;
  }

  /** Work that was evicted runs again, and work that was lost does not. Afterwards the job runs, as at the start. */
  async undo(step: 'open' | 'resume', label: string, stopped: Preview, running: Observed) {
    const { t, scene } = this;
    const lost = (stopped.impact?.lost.count ?? 0) > 0;
    const { body } = await ask(t.api, this.place, step, { waitSeconds: 120 });
    if (lost) {
      await this.expectSeen(label, { held: 0, running: [] });
      await scene.remove();
      return this.start();
    }
    t.expect(body.outcome, `${label}: ${JSON.stringify(body)}`).toBe('done');
    const summary = ({ held, workloads, running }: Observed) => [held, workloads, running.length];
    await t.until(`${label}: the job to run again`, async () =>
      isDeepStrictEqual(summary(await scene.observe()), summary(running)),
    );
  }
}

export function kindCase(row: Row, release: Release, open: (t: CaseContext) => Promise<KindScene>): Case {
  const { id, cells, operator, realOnly } = row;
  return defineCase({
    id: `kinds/${id}`,
    title: 'each action does what its preview says, or is refused',
    releases: [release],
    needs: ['nodes', 'shared-objects'],
    operator,
    realOnly,
    async run(t) {
      const scene = await open(t);
      const run = new Run(t, row, scene);
      await run.start();
      const running = await scene.observe();
      await run.expectSeen('running', running);
      await t.keepObjects(scene.resources, { [scene.queue]: { ...noCounts(), ...row.counts } });

      for (const step of ['hold', 'close', 'drain'] as const) {
        const preview = await run.take(step, cells[step]);
        if (preview) await run.undo('open', `open after ${step}`, preview, running);
      }
      for (const step of ['priorityClass', 'priorityNumber', 'move'] as const)
        await run.take(step, cells[step]);
      const suspended = await run.take('suspend', cells.suspend);
      if (row.moveWhenSuspended) await run.take('move', row.moveWhenSuspended, 'move when suspended');
      if (suspended) await run.undo('resume', 'resume', suspended, running);
      if (cells.cancelOne) await run.take('cancelOne', cells.cancelOne);
      if (await run.take('cancel', cells.cancel)) {
        await scene.remove();
        await run.start();
      }
      await run.take('delete', cells.delete);
    },
  });
}
