// With no server, the user's own account writes the QueueAction records, and may lack the right to.

import type { Cluster } from '@/lib/cluster/cluster';
import { QUEUE_ACTIONS_RESOURCE } from '@/lib/cluster/queue-action';
import { hasRight } from '@/lib/kube/access';
import type { Queue } from '@/lib/model/queues/queue';
import type { RequestableAction } from '@/lib/model/vocabulary';
import { Failure, USE_A_SERVER } from '../failure';
import { note } from '../output/terminal';
import { referenceTo } from '../queue-names';

async function mayWrite({ client, actions }: Cluster): Promise<boolean> {
  const { group, plural: resource } = QUEUE_ACTIONS_RESOURCE;
  const rights = ['create', 'patch'].map((verb) => ({ verb, group, resource }));
  return (
    actions.installed && (await Promise.all(rights.map((right) => hasRight(client, right)))).every(Boolean)
  );
}

/** Refuses an action that could not be undone if its record existed only in this process's memory. */
export async function checkRecords(
  cluster: Cluster,
  action: RequestableAction,
  queues: Queue[],
): Promise<void> {
  const byRecord = queues.find(({ id }) => cluster.sourceOf(id)?.driver.attribution.drainsByRecord);
  if (!byRecord) return;
  if (action === 'open' && cluster.actions.forbidden)
    note(
      'warning: You may not read QueueActions, so jobs that a drain aborted stay aborted. --server resumes them.',
    );
  if (action !== 'drain' || (await mayWrite(cluster))) return;
  throw new Failure(
    'forbidden',
    `A drain of ${referenceTo(byRecord.id)} could not be undone without its record, and QueueActions cannot be written from here.`,
    [
      cluster.actions.installed || cluster.actions.forbidden
        ? USE_A_SERVER
        : 'They are not installed. Run "sluice install", or use --server with the address of a running Sluice.',
    ],
  );
}
