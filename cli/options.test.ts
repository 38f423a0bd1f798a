import { Command } from 'commander';
import { expect, it } from 'vitest';
import { withClusterOptions } from './options';
import { withServerOptions } from './server-options';

function parse(...words: string[]) {
  const command = new Command().exitOverride().configureOutput({ writeErr() {} });
  return withServerOptions(withClusterOptions(command)).parse(words, { from: 'user' }).opts();
}

it.each(['--kubeconfig', '--context', '--namespace', '--allowed-group', '--identity-cluster'])(
  'refuses an empty %s, instead of falling back to its default',
  (flag) => expect(() => parse(flag, ' ')).toThrow('It is empty.'),
);

it('takes a list with commas, and a flag that repeats', () => {
  expect(parse('--context', 'a, b,', '--context', 'c').context).toEqual(['a', 'b', 'c']);
});
