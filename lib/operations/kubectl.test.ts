import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { shellQuote } from '@/lib/kube/kubectl';
import { kubectlCommands } from './kubectl';

it('keeps any text one word of text in a shell', () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(...`a '"$\`\\;&|<>()*?!#~\né`), minLength: 1 }), {
    seed: 9,
    numRuns: 200,
  });
  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(shellQuote).join(' ')}`], {
    encoding: 'utf8',
  });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});

it('names an owner by its kind and group', () => {
  const address = { namespace: 'team', name: 'train' };
  expect(
    kubectlCommands([
      { verb: 'delete', resource: { apiVersion: 'batch/v1', kind: 'Job' }, address, uid: 'u' },
      { verb: 'delete', resource: { apiVersion: 'v1', kind: 'Pod' }, address, uid: 'u' },
    ]),
  ).toEqual(['kubectl delete job.batch train -n team', 'kubectl delete pod train -n team']);
});

it("keeps an owner's name from being read as a flag", () => {
  const resource = { apiVersion: 'v1', kind: 'Pod' };
  expect(
    kubectlCommands([{ verb: 'delete', resource, address: { namespace: 'team', name: '--all' }, uid: 'u' }]),
  ).toEqual(['kubectl delete pod/--all -n team']);
});
