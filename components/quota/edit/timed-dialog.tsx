import type { ReactNode } from 'react';
import type { TimedQuotaList } from '@/lib/model/quota/terms';
import { apiPaths } from '@/lib/paths';
import { ChangeDialog } from './change-dialog';
import { useUntil } from './until-field';

/** Gives timed changes another end, or keeps them for good. */
export function RetimeDialog({ changes, cluster }: TimedQuotaList & { cluster: string }): ReactNode {
  const until = useUntil('Put back at', 'Never');
  const asked = changes.map(({ queue, flavor, resource, field, to }) => ({
    queue,
    flavor,
    resource,
    [field]: to,
  }));
  return (
    <ChangeDialog
      title="Change when the quota is put back"
      cluster={cluster}
      url={apiPaths.quotaChanges(cluster)}
      body={until.asked && { changes: asked, ...until.asked }}
      idle="Complete the time to see the effect."
      verb={until.asked?.until ? 'Change time' : 'Keep for good'}
    >
      {until.field}
    </ChangeDialog>
  );
}

export function EndTimedDialog({
  changes: [first],
  cluster,
}: TimedQuotaList & { cluster: string }): ReactNode {
  return (
    <ChangeDialog
      title="Put the quota back now?"
      cluster={cluster}
      url={apiPaths.endTimedQuota(cluster)}
      body={{ queue: first?.queue, endsAt: first?.until }}
      verb="Put back now"
    />
  );
}
