import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import type { Failure } from './failure';
import { type Named, type NameScope, referenceTo, resolveQueue, splitKind } from './queue-names';

const KINDS = { clusterqueue: 'ClusterQueue', localqueue: 'LocalQueue', volcano: 'Queue' };

function queue(id: string, cluster = 'prod'): Named {
  const { prefix, namespace, name } = parseQueueId(id)!;
  const scheduler = prefix === 'volcano' ? 'volcano' : 'kueue';
  return { id, cluster, scheduler, kind: KINDS[prefix as keyof typeof KINDS], namespace, name };
}

const QUEUES = [
  'clusterqueue:research',
  'clusterqueue:shared',
  'localqueue:team-a:shared',
  'localqueue:team-a:main',
  'localqueue:team-b:main',
  'volcano:hpc.v2',
].map((id) => queue(id));

function outcome(text: string, scope: NameScope = {}, queues = QUEUES) {
  try {
    return resolveQueue(queues, text, scope).id;
  } catch (error) {
    const { kind, message, details } = error as Failure;
    return [kind, message, ...details].join(' ');
  }
}

describe('resolveQueue', () => {
  it.each<[string, NameScope, string]>([
    ['research', {}, 'clusterqueue:research'],
    ['cq/shared', {}, 'clusterqueue:shared'],
    ['cq/shared', { namespace: 'team-a', strict: true }, 'clusterqueue:shared'],
    ['ClusterQueues/shared', {}, 'clusterqueue:shared'],
    ['clusterqueue.kueue.x-k8s.io/shared', {}, 'clusterqueue:shared'],
    ['shared', { namespace: 'team-a' }, 'localqueue:team-a:shared'],
    ['research', { namespace: 'team-a' }, 'clusterqueue:research'],
    ['team-b/main', {}, 'localqueue:team-b:main'],
    ['lq/main', { usualNamespace: 'team-b' }, 'localqueue:team-b:main'],
    ['lq/main', { namespace: 'team-a', usualNamespace: 'team-b' }, 'localqueue:team-a:main'],
    ['localqueue:team-a:main', {}, 'localqueue:team-a:main'],
    ['vq/hpc.v2', {}, 'volcano:hpc.v2'],
    ['queue.scheduling.volcano.sh/hpc.v2', {}, 'volcano:hpc.v2'],
  ])('takes %s with %j', (text, scope, id) => expect(outcome(text, scope)).toBe(id));

  it.each<[string, NameScope, RegExp]>([
    ['shared', {}, /^usage .* clusterqueue\/shared and localqueue\/team-a\/shared/],
    ['main', { usualNamespace: 'team-a' }, /^usage .* ambiguous/],
    ['reserach', {}, /^notFound .* Did you mean clusterqueue\/research\?/],
    ['lq/research', {}, /^notFound .* Did you mean clusterqueue\/research\?/],
    ['team-b/mian', {}, /Did you mean localqueue\/team-b\/main\?/],
    ['research', { namespace: 'team-a', strict: true }, /^notFound .* in the namespace team-a. Did you mean/],
    ['nothing-like-it', {}, /^notFound There is no queue "nothing-like-it".$/],
    ['', {}, /^notFound/],
  ])('refuses %j with %j', (text, scope, words) => expect(outcome(text, scope)).toMatch(words));

  it('asks for the cluster where two have the queue', () => {
    const twins = [queue('volcano:a', 'east'), queue('volcano:a', 'west')];
    expect(outcome('a', {}, twins)).toMatch(/east and west. Choose one with --cluster/);
  });

  it('takes back what it prints, or says that it is ambiguous, even where names look like kinds', () => {
    const word = fc.constantFrom('cq', 'lq', 'volcano', 'clusterqueue', 'a', 'b');
    const id = fc.oneof(
      word.map((name) => `clusterqueue:${name}`),
      word.map((name) => `volcano:${name}`),
      fc.tuple(word, word).map(([namespace, name]) => `localqueue:${namespace}:${name}`),
    );
    const property = fc.property(fc.uniqueArray(id, { minLength: 1 }), (ids) => {
      const queues = ids.map((one) => queue(one));
      for (const one of ids) {
        expect(outcome(referenceTo(one), {}, queues)).toMatch(new RegExp(`^${one}$|ambiguous`));
        expect(outcome(one, {}, queues)).toBe(one);
      }
    });
    fc.assert(property, { seed: 8 });
  });
});

it('takes a first word for a kind, unless a queue has that name', () => {
  expect(splitKind(QUEUES, ['cq', 'a', 'b'])).toEqual({ kind: 'cq', names: ['cq/a', 'cq/b'] });
  expect(splitKind([...QUEUES, queue('volcano:cq')], ['cq'])).toEqual({ kind: undefined, names: ['cq'] });
});
