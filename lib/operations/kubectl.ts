import { kubectlType, shellQuote } from '@/lib/kube/kubectl';
import { plural } from '@/lib/model/common/words';
import type { Write } from '@/lib/schedulers/plan';

export const MAX_COMMANDS = 20;

export function createCommand(object: object): string {
  return `printf %s ${shellQuote(JSON.stringify(object))} | kubectl create -f -`;
}

function commandFor(write: Write): string {
  if ('object' in write) return createCommand(write.object);
  const { resource, address } = write;
  const type = kubectlType(resource);
  // An owner reference can hold any name, such as `--all`.
  const object = address.name.startsWith('-') ? [`${type}/${address.name}`] : [type, address.name];
  const target = [...object, ...(address.namespace ? ['-n', address.namespace] : [])];
  const patch =
    write.verb === 'patch'
      ? ['--type', Array.isArray(write.patch) ? 'json' : 'merge', '-p', JSON.stringify(write.patch)]
      : [];
  return ['kubectl', write.verb, ...target, ...patch].map(shellQuote).join(' ');
}

/** `count` is that of all writes, where `writes` has only the first. */
export function kubectlCommands(writes: Write[], count: number = writes.length): string[] {
  const more = count - MAX_COMMANDS;
  return [
    ...writes.slice(0, MAX_COMMANDS).map(commandFor),
    ...(more > 0 ? [`# and ${plural(more, 'more command')}`] : []),
  ];
}
