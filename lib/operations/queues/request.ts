import type { StoppedBy } from '@/lib/model/queues/queue';
import type { Viewer } from '@/lib/auth/viewer';
import type { ActionOptions } from '@/lib/model/actions/action';
import { Problem } from '@/lib/model/common/problem';
import type { RecordedAction } from '@/lib/model/vocabulary';
import type { Intent } from '@/lib/schedulers/plan';
import { locate, type Located, READ_ONLY_REASON, type ViewerContext } from '@/lib/viewer/context';

/** One action on one queue, by one person. */
export interface QueueRequest {
  context: ViewerContext;
  viewer: Viewer;
  id: string;
  intent: Intent;
  uid?: string | undefined;
  /** The `plan` of a preview. */
  agreed?: string | undefined;
  /** The jobs that the preview of its batch would delete. */
  mayCancel?: ReadonlySet<string> | undefined;
  via: string;
  batch?: string | undefined;
  /** For an undo: whose stop it puts back. */
  restoresStopOf?: StoppedBy | undefined;
  /** The QueueStop that it is a step of. */
  stop?: string | undefined;
}

export function intentOf(action: RecordedAction, { reason, ifBusy, consent }: ActionOptions): Intent {
  if (ifBusy && ifBusy !== 'refuse' && action !== 'delete')
    throw new Problem('badRequest', `ifBusy: only a delete takes it, not a ${action}.`);
  return { action, reason: reason || undefined, ifBusy: ifBusy ?? 'refuse', consent: consent ?? [] };
}

export function locateRequest({ context, id, uid }: QueueRequest): Located {
  if (context.readOnly) throw new Problem('readOnly', READ_ONLY_REASON);
  const located = locate(context, id);
  if (!uid || uid === located.queue.uid) return located;
  throw new Problem('replaced', `${id} is now a newer queue of the same name, which was left alone.`);
}
