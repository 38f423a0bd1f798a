// Tenants with different rights, each on their own page, so that no two can share a view.

import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'd3-array';
import type { Tenant } from '@/lib/model/queues/tenant';
import { viewName } from '@/lib/model/stream';
import { bind, installRoles } from '@/test/support/rbac';
import type { Sluice } from '@/test/support/sluice';
import { MOST_PER_SECOND, writeFor } from './changes';
import { lagOf } from './crowd';
import { type Change, type Load, TENANTS } from './load';
import { bareWatch } from './observers';
import { type Run, scoped } from './run';
import { untilInStep, untilSettled } from './server';
import { movedIn, namespaceOf, queueName } from './shapes';
import { TARGETS } from './targets';
import { dataOf, Viewer } from './viewer';

const SECONDS = 10;
const SECONDS_ALONE = 5;
const SETTLING_MS = 45_000;
const LOST_AFTER_MS = 20_000;
// Rights are checked again every 30 s. Tenants who arrive over as long a time make that an even rate.
const ARRIVAL_MS = 30_000;
// Finding 200 tenants' namespaces among 100 takes over 20,000 reviews, which is minutes at the default rate.
const ARGS = ['--auth', 'token', '--reviews-per-second', '1000'];
/** Those of the shell and of components/tenant. */
const VIEWS = [
  'queues',
  'tenant',
  ...['pending,reserved,suspended', 'admitted'].map((state) =>
    viewName('workloads', { state, collapse: 'true', limit: 10 }),
  ),
];

/** One namespace, and some of the next ones by the binary digits of how often the tenants have gone round. */
function namespacesOf({ namespaces }: Load, tenant: number): string[] {
  const round = Math.floor(tenant / namespaces.length);
  const steps = [0, ...[1, 2, 3, 4, 5].filter((step) => round & (1 << (step - 1)))];
  return steps.map((step) => namespaces[(tenant + step) % namespaces.length] ?? '');
}

const signedIn = ({ plane }: Load, user: string): Record<string, string> => ({
  Authorization: `Bearer ${plane.user(user).token}`,
});

/** One tenant's open page. */
class Page {
  isComplete = false;
  /** By queue name. */
  readonly shown = new Map<string, [at: number, moved: number][]>();

  constructor(
    private readonly load: Load,
    private readonly namespaces: string[],
    private readonly viewer: Viewer,
  ) {}

  async catchUp(): Promise<void> {
    await this.viewer.catchUp();
    for (const event of this.viewer.kept.splice(0)) {
      if (!event.text.startsWith('event: snapshot\ndata: {"view":"tenant"')) continue;
      const { namespaces, queues, sources } = dataOf<Tenant>(event);
      this.isComplete =
        namespaces.length === this.namespaces.length &&
        sources.every(({ status }) => status !== 'connecting');
      for (const { name, counts } of queues) {
        if (counts)
          this.shown.set(name, [
            ...(this.shown.get(name) ?? []),
            [event.at, movedIn(this.load.shape, counts)],
          ]);
      }
    }
  }

  /** For each change in the tenant's namespaces. */
  lags(changes: Change[], heardAt: Map<string, number>): number[] {
    return changes
      .filter(({ queue }) => this.namespaces.includes(namespaceOf(queue)))
      .map(({ queue, key, moved }) => {
        const shownAt = this.shown.get(queueName(queue))?.find(([, shown]) => shown >= moved)?.[0];
        return (shownAt ?? NaN) - (heardAt.get(key) ?? NaN);
      });
  }
}

async function catchUp(pages: Page[]): Promise<void> {
  for (const page of pages) await page.catchUp();
}

/** How many pages still lack some of their namespaces. A server that cannot keep up is measured as it is. */
async function untilComplete(pages: Page[]): Promise<number> {
  let incomplete = pages.length;
  for (const end = performance.now() + SETTLING_MS; incomplete > 0 && performance.now() < end;) {
    await sleep(1000);
    await catchUp(pages);
    incomplete = pages.filter(({ isComplete }) => !isComplete).length;
  }
  return incomplete;
}

async function reviewsDuring({ plane }: Load, work: () => Promise<unknown>): Promise<number> {
  const count = async (): Promise<number> => {
    const metrics = await plane.kube.text({ path: '/metrics' });
    const rows = [
      ...metrics.matchAll(/^apiserver_request_total\{.*resource="subjectaccessreviews".*\} (\S+)$/gm),
    ];
    if (rows.length === 0) throw new Error('The API server does not count its access reviews');
    return sum(rows, ([, value]) => Number(value));
  };
  const before = await count();
  await work();
  return (await count()) - before;
}

/** A window without changes, and an equally long one with as many as the API server takes. */
async function underLoad(
  load: Load,
  sluice: Sluice,
  pages: Page[],
  seconds: number,
): Promise<{ lags: number[]; changes: number; byClock: number; perChange: number }> {
  if (await load.makeRoom(seconds * MOST_PER_SECOND)) await untilInStep(sluice, load);
  const byClock = await reviewsDuring(load, () => sleep(seconds * 1000));
  await catchUp(pages);
  for (const { shown } of pages) shown.clear();
  return scoped(async (signal) => {
    const heardAt = await bareWatch(load.plane.kube, load.shape.changing, signal);
    let changes: Change[] = [];
    const reviews = await reviewsDuring(load, async () => (changes = await writeFor(load, seconds)));
    let lags = [NaN];
    for (const end = performance.now() + LOST_AFTER_MS; lags.includes(NaN) && performance.now() < end;) {
      await sleep(1500);
      await catchUp(pages);
      lags = pages.flatMap((page) => page.lags(changes, heardAt));
    }
    return {
      lags,
      changes: changes.length,
      byClock: byClock / seconds,
      perChange: (reviews - byClock) / changes.length,
    };
  });
}

async function measure(run: Run, sluice: Sluice, runs: number, signal: AbortSignal): Promise<void> {
  const { load } = run;
  const open = async (tenant: number): Promise<Page> => {
    const headers = signedIn(load, TENANTS[tenant] ?? '');
    const viewer = await Viewer.open(sluice.url, { views: VIEWS, headers, keeps: true, signal });
    return new Page(load, namespacesOf(load, tenant), viewer);
  };

  await untilSettled(sluice);
  const first = await open(0);
  await untilComplete([first]);
  const alone = await underLoad(load, sluice, [first], SECONDS_ALONE);
  const arrivals = TENANTS.map((_, tenant) =>
    tenant === 0 ? first : sleep((tenant * ARRIVAL_MS) / TENANTS.length).then(() => open(tenant)),
  );
  const pages = await Promise.all(arrivals);

  const label = `${TENANTS.length} tenants`;
  run.add(`Of ${label}, still waiting for their rights`, await untilComplete(pages), TARGETS.incompletePages);
  for (let done = 0; done < runs; done++) {
    const { lags, changes, byClock, perChange } = await underLoad(load, sluice, pages, SECONDS);
    const { p99, lost } = lagOf(lags);
    run.add(`${label} behind the bare watch, 99th percentile`, p99, TARGETS.behindUnderLoad, {
      '# changes': changes,
      'one tenant # ms': lagOf(alone.lags).p99,
    });
    run.add(`Lost, ${label}`, lost, TARGETS.lostUpdates);
    // Whole reviews, because those by the clock differ by hundreds between two windows.
    const extra = Math.max(0, Math.round(perChange - alone.perChange));
    run.add(
      `Access reviews per change with ${label}, beyond those with one`,
      extra,
      TARGETS.reviewsPerChange,
      {
        '# per change': perChange,
        'with one #': alone.perChange,
        '# a second by the clock': byClock,
      },
    );
  }
}

/** All runs share one server, because signing the tenants in takes longer than measuring them. */
export async function measureTenants(run: Run, runs: number): Promise<void> {
  const { load } = run;
  await installRoles(load.plane.kube);
  for (const [tenant, user] of TENANTS.entries())
    await Promise.all(
      namespacesOf(load, tenant).map((name) => bind(load.plane.kube, 'sluice-tenant', user, name)),
    );
  await load.makeRoom((SECONDS_ALONE + runs * SECONDS) * MOST_PER_SECOND);
  await run.withServer({ args: ARGS, env: { SLUICE_SESSION_SECRET: crypto.randomUUID() } }, (sluice) =>
    scoped((signal) =>
      measure(run, { ...sluice, api: sluice.api.with(signedIn(load, 'admin')) }, runs, signal),
    ),
  );
}
