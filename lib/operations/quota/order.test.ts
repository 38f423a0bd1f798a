import fc from 'fast-check';
import { applyPatch } from 'rfc6902';
import { expect, it } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import type { Edit } from '@/lib/schedulers/editor';
import { termsOf, withTerms } from '@/lib/schedulers/kueue/edit/terms';
import { SpecIndex } from '@/lib/schedulers/shared/spec-index';
import { quotaEditor } from '@/lib/schedulers/volcano/edit';
import { KUEUE } from '@/sandbox/kueue/objects';
import { queue, volcanoRules } from '@/test/support/volcano-rules';
import { inOrder } from './order';
import { specPatch } from './stages';

const PARENTS: Record<string, string> = {
  top: 'root',
  left: 'top',
  right: 'top',
  a: 'left',
  b: 'left',
  c: 'right',
};
const NAMES = Object.keys(PARENTS);

/** Each queue deserves what its children do and something more, and is capable of still more. */
const trees = fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { minLength: 6, maxLength: 6 }).map((extras) => {
  const specs: Record<string, { deserved: number; capability: number }> = {};
  for (const [index, name] of [...NAMES.entries()].reverse()) {
    const below = NAMES.filter((one) => PARENTS[one] === name).map((one) => specs[one]!);
    const deserved = below.reduce((sum, one) => sum + one.deserved, extras[index]![0]);
    specs[name] = {
      deserved,
      capability: Math.max(deserved, 1, ...below.map((one) => one.capability)) + extras[index]![1],
    };
  }
  return NAMES.map((name) =>
    queue(name, {
      parent: PARENTS[name],
      deserved: { cpu: `${specs[name]!.deserved}` },
      capability: { cpu: `${specs[name]!.capability}` },
    }),
  );
});

function isValid(objects: KubeObject[]) {
  const figure = (name: string, field: string) =>
    Number((objects[NAMES.indexOf(name)]!.spec as Record<string, { cpu: string }>)[field]!.cpu);
  return NAMES.every((name) => {
    const below = NAMES.filter((one) => PARENTS[one] === name);
    return (
      figure(name, 'deserved') <= figure(name, 'capability') &&
      below.reduce((sum, one) => sum + figure(one, 'deserved'), 0) <= figure(name, 'deserved') &&
      below.every((one) => figure(one, 'capability') <= figure(name, 'capability'))
    );
  });
}

it('gets from any valid tree of Volcano queues to any other by writes that are each valid', () => {
  fc.assert(
    fc.property(trees, trees, (was, wanted) => {
      const editor = quotaEditor(
        volcanoRules({ queues: [queue('root'), ...was] }).schedulerState,
        new SpecIndex(),
      );
      const edits = was
        .map((before, index): Edit => ({
          ...editor.recognize({ ...before, apiVersion: 'scheduling.volcano.sh/v1beta1', kind: 'Queue' })!,
          before,
          after: wanted[index]!,
        }))
        .filter(({ before, after }) => specPatch(before!, after).length > 0);
      const now = structuredClone(was);
      for (const { name, before, after } of inOrder(editor, edits, false)) {
        expect(applyPatch(now[NAMES.indexOf(name)], specPatch(before!, after)).filter(Boolean)).toEqual([]);
        expect(isValid(now)).toBe(true);
      }
      expect(now).toEqual(wanted);
    }),
    { seed: 18, numRuns: 300 },
  );
});

it('patches one figure of a ClusterQueue and no other, and takes an addition out again whole', () => {
  const before = KUEUE.clusterQueue('team', {
    quota: { a: { cpu: '8000m', memory: '1.5Ti' }, b: { cpu: 4, memory: '1Gi' } },
  }) as never;
  const raised = withTerms(before, [{ field: 'nominal', flavor: 'b', resource: 'cpu', value: 6 }]);
  expect(specPatch(before, raised)).toEqual([
    { op: 'replace', path: '/spec/resourceGroups/0/flavors/1/resources/0/nominalQuota', value: '6' },
  ]);
  const wider = withTerms(before, [{ field: 'nominal', flavor: 'c', resource: 'cpu', value: 2 }]);
  const added = termsOf(wider).filter(({ flavor }) => flavor === 'c');
  expect(added.map(({ resource, value }) => [resource, value])).toEqual([
    ['cpu', 2],
    ['memory', 0],
  ]);
  expect(
    specPatch(
      before,
      withTerms(
        wider,
        added.map((term) => ({ ...term, value: null })),
      ),
    ),
  ).toEqual([]);
});
