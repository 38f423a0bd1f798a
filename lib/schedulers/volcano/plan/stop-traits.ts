import type { StopTraits } from '@/lib/schedulers/stop-traits';
import { COMMANDS, QUEUE_PREFIX, QUEUES } from '../resources';

export const stopTraits: StopTraits = {
  prefixes: { Queue: QUEUE_PREFIX },
  drainCloses: true,
  rights({ name }, step, { commandNamespace }) {
    if (step === 'delete') return [{ verb: 'delete', group: QUEUES.group, resource: QUEUES.plural, name }];
    // A drain sends Commands to its jobs' namespaces, too.
    const namespace = step === 'drain' ? undefined : commandNamespace;
    return ['create', 'delete'].map((verb) => ({
      verb,
      group: COMMANDS.group,
      resource: COMMANDS.plural,
      namespace,
    }));
  },
};
