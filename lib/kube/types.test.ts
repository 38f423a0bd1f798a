import { expect, it } from 'vitest';
import { PODS, resourcePath } from './types';

const resolved = (name: string) =>
  new URL(resourcePath(PODS, { namespace: 'team', name }), 'https://cluster.invalid').pathname;

it.each(['a.b', '...', '../a', '%2e%2e', 'a?b#c'])('keeps the name %s within its own segment', (name) => {
  expect(resolved(name).split('/').map(decodeURIComponent)).toEqual([
    ...'/api/v1/namespaces/team/pods'.split('/'),
    name,
  ]);
});

it.each(['.', '..'])('refuses the name %s, which would address all pods or their namespace', (name) => {
  expect(() => resolved(name)).toThrow('is not a valid Kubernetes name');
});
