import type { ActionOptions } from '@/lib/model/action';
import { Problem } from '@/lib/model/problem';
import type { RecordedAction } from '@/lib/model/vocabulary';
import type { Intent } from '@/lib/schedulers/plan';

export function intentOf(action: RecordedAction, { reason, ifBusy, consent }: ActionOptions): Intent {
  if (ifBusy && ifBusy !== 'refuse' && action !== 'delete')
    throw new Problem('badRequest', `ifBusy: only a delete takes it, not a ${action}.`);
  return { action, reason: reason || undefined, ifBusy: ifBusy ?? 'refuse', consent: consent ?? [] };
}
