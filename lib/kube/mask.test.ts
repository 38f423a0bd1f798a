import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MASK, maskEnvironment } from './mask';

const container = { name: 'main', env: [{ name: 'KEY', value: 'hunter2' }] };

it('masks literal values, and leaves names, references and labels', () => {
  const reference = { name: 'OTHER', valueFrom: { secretKeyRef: { name: 'keys', key: 'other' } } };
  const labels = { env: 'production' };
  expect(
    maskEnvironment({ labels, env: [...container.env, reference], envVars: { KEY: 'hunter2' } }),
  ).toEqual({
    labels,
    env: [{ name: 'KEY', value: MASK }, reference],
    envVars: { KEY: MASK },
  });
});

it('finds them at any depth, also in copies that annotations hold as JSON', () => {
  const wrappers = [
    (inner: unknown) => ({ spec: inner }),
    (inner: unknown) => [inner],
    (inner: unknown) => ({ annotations: { 'last-applied-configuration': `${JSON.stringify(inner)}\n` } }),
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...wrappers), { maxLength: 6 }), (layers) => {
      const text = JSON.stringify(
        maskEnvironment(layers.reduce<unknown>((inner, wrap) => wrap(inner), container)),
      );
      expect(text).toContain('KEY');
      expect(text).not.toContain('hunter2');
    }),
    { seed: 1 },
  );
});

it("masks a Ray job's runtime environment, in a copy too", () => {
  const copy = JSON.stringify({ runtimeEnvYAML: 'env_vars: {KEY: hunter2}' });
  expect(JSON.parse(maskEnvironment(copy))).toEqual({ runtimeEnvYAML: MASK });
});

it('masks the whole of a copy that was cut short', () => {
  expect(maskEnvironment(JSON.stringify(container).slice(0, -2))).toBe(MASK);
});
