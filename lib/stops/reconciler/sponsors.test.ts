import { expect, it } from 'vitest';
import { sponsorOf } from '../resource/notes';
import { authorizationOf } from './sponsors';

const RIGHT = { verb: 'patch', group: 'kueue.x-k8s.io', resource: 'clusterqueues' };
const withExtra = (key: string) =>
  sponsorOf('ada', { user: 'ada', groups: ['ops'], extra: { [key]: ['secret'] } });

it('takes a denial for a loss only if it knows the whole identity, or has seen it allowed', () => {
  expect(
    authorizationOf(withExtra('authentication.kubernetes.io/credential-id'), RIGHT, undefined).status,
  ).toBe('False');
  for (const partial of [withExtra('cloud.example/assertion'), sponsorOf('ada', undefined)]) {
    expect(JSON.stringify(partial)).not.toContain('secret');
    const unsure = authorizationOf(partial, RIGHT, undefined);
    expect([unsure.status, authorizationOf(partial, RIGHT, unsure).status]).toEqual(['Unknown', 'Unknown']);
    expect(authorizationOf(partial, RIGHT, authorizationOf(partial, undefined, unsure)).status).toBe('False');
  }
});
