import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { FULL_ACCESS } from '@/lib/auth/local';
import { asTenant } from '@/lib/auth/rbac/access';
import { applyDelta } from '@/lib/model/stream';
import { idleCluster } from '@/test/support/idle-cluster';
import { parseView } from '../catalog';
import { listQueues } from '../queues';
import { describeTenant } from '../tenant';
import { Broadcaster } from './broadcaster';
import type { Frame } from './frame';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const NAMESPACES = ['x', 'y', 'z'];
const [namespace, name] = [fc.constantFrom(...NAMESPACES), fc.constantFrom('a', 'b', 'c')];
const cpu = (amount: number) => ({ cpu: `${amount}` });
const change = (plural: string, name: string, namespace: string | undefined, body: object | null) => ({
  plural,
  key: namespace ? `${namespace}/${name}` : name,
  object: body && {
    metadata: {
      name,
      namespace,
      uid: `${plural} ${namespace} ${name}`,
      creationTimestamp: '2027-01-01T00:00:00Z',
    },
    ...body,
  },
});

const kueueChange = fc.oneof(
  fc.tuple(name, fc.option(fc.nat(9))).map(([name, nominalQuota]) => {
    const flavors = [{ name: 'plain', resources: [{ name: 'cpu', nominalQuota }] }];
    const spec = { resourceGroups: [{ coveredResources: ['cpu'], flavors }] };
    return change('clusterqueues', name, undefined, nominalQuota === null ? null : { spec });
  }),
  fc
    .tuple(name, namespace, fc.option(name))
    .map(([name, namespace, clusterQueue]) =>
      change('localqueues', name, namespace, clusterQueue && { spec: { clusterQueue } }),
    ),
  fc
    .tuple(name, namespace, fc.option(name), fc.option(name, { freq: 2 }))
    .map(([name, namespace, queueName, clusterQueue]) => {
      const podSetAssignments = [{ name: 'main', flavors: { cpu: 'plain' }, resourceUsage: cpu(2) }];
      const status = clusterQueue && {
        conditions: [{ type: 'Admitted', status: 'True' }],
        admission: { clusterQueue, podSetAssignments },
      };
      return change('workloads', name, namespace, queueName && { spec: { queueName }, status });
    }),
);

const volcanoChange = fc.oneof(
  fc
    .tuple(name, fc.option(fc.nat(9)))
    .map(([name, amount]) =>
      change(
        'queues',
        name,
        undefined,
        amount === null ? null : { spec: { capability: cpu(amount) }, status: { state: 'Open' } },
      ),
    ),
  fc
    .tuple(name, namespace, fc.option(name), fc.constantFrom('Pending', 'Inqueue'))
    .map(([name, namespace, queue, phase]) =>
      change(
        'podgroups',
        name,
        namespace,
        queue && { spec: { queue, minResources: cpu(2) }, status: { phase } },
      ),
    ),
);

const dataOf = ({ plain }: Frame) => JSON.parse(plain.toString().split('data: ')[1]!);
const asJson = (value: object) => JSON.parse(JSON.stringify(value));
const byId = (queues: { id: string }[]) => Object.fromEntries(queues.map((queue) => [queue.id, queue]));

function watch(broadcaster: Broadcaster, context: ReturnType<typeof idleCluster>['context'], view: string) {
  const seen = { data: undefined as never };
  const take = (frame: Frame) => {
    const isDelta = frame.plain.toString().startsWith('event: delta');
    seen.data = isDelta ? applyDelta(seen.data, dataOf(frame)) : dataOf(frame);
  };
  take(broadcaster.subscribe(parseView(view), [context], take).snapshot()!);
  return seen;
}

it.each([
  ['clusterqueue:any', kueueChange],
  ['volcano:any', volcanoChange],
])("keeps each tenant's views of %s equal to a fresh read", (id, anyChange) => {
  const property = fc.property(
    fc.array(fc.array(anyChange, { maxLength: 3 }), { minLength: 30 }),
    (rounds) => {
      const { cluster, context } = idleCluster();
      const source = cluster.sourceOf(id)!;
      vi.spyOn(source.watches, 'coverage', 'get').mockReturnValue('all');
      const broadcaster = new Broadcaster([cluster]);
      const tenants = [['x'], ['y', 'z']].map((namespaces) => {
        const own = { ...context, access: asTenant(FULL_ACCESS, namespaces) };
        return { own, list: watch(broadcaster, own, 'queues'), page: watch(broadcaster, own, 'tenant') };
      });
      for (const round of rounds) {
        for (const { plural, key, object } of round) {
          const feed = source.driver.feeds.find(({ family }) => family.plural === plural)!;
          if (object) feed.upsert(object, key);
          else feed.remove(key);
        }
        vi.advanceTimersByTime(100);
        for (const { own, list, page } of tenants) {
          const { queues, totals } = asJson(listQueues([own]));
          expect(byId(list.data.queues)).toEqual(byId(queues));
          expect(list.data.totals).toEqual(totals);
          expect(page.data.queues).toEqual(asJson(describeTenant([own], {})).queues);
        }
      }
    },
  );
  fc.assert(property, { seed: 20, numRuns: 20 });
});

it('brings a change to everything to each of many queues, a part at a time, even if such changes keep coming', () => {
  const { cluster, context } = idleCluster();
  const source = cluster.sourceOf('clusterqueue:any')!;
  for (let index = 0; index < 600; index++)
    source.store.putQueue(
      source.driver.readQueue(change('clusterqueues', `q${index}`, undefined, {}).object),
    );
  vi.advanceTimersByTime(100);
  const list = watch(new Broadcaster([cluster]), context, 'queues');
  const counted: number[] = [];
  cluster.subscribe(() => counted.push(list.data.queues.filter(({ counts }) => counts).length));
  vi.spyOn(source.watches, 'coverage', 'get').mockReturnValue('all');
  while (counted.length < 3) {
    source.touchAll();
    vi.advanceTimersByTime(10);
  }
  expect(counted).toEqual([250, 500, 600]);
});
