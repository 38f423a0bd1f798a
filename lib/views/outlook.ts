// What a preview says of the time ahead: when its queues will be empty, or what a planned drain will find running.

import type { SchedulerSource } from '@/lib/cluster/source';
import { decline } from '@/lib/forecast/forecast';
import type { Outlook } from '@/lib/model/forecast/forecast';
import type { StopTimes } from '@/lib/model/stops/stop';
import type { ViewerContext } from '@/lib/viewer/context';
import { orLate } from './workloads/forecast';

type Step = StopTimes & { action: string; ifBusy?: string | null | undefined };
type Target = { id: string; cluster?: string | undefined; outcome?: string };

const LATE = decline('unavailable', 'The replay takes too long.');
const MIXED = decline('unavailable', 'The queues belong to several clusters or schedulers.');

function sourceOf(contexts: ViewerContext[], { id, cluster: name }: Target): SchedulerSource | undefined {
  return contexts.find(({ cluster }) => !name || cluster.name === name)?.cluster.sourceOf(id);
}

/** `targets` have passed the preview's checks of the viewer's rights, but for those that `failed`. */
export async function outlookOf(
  contexts: ViewerContext[],
  targets: Target[],
  { action, ifBusy, start, drainAt }: Step,
): Promise<Outlook | undefined> {
  const drainsAt = action === 'drain' ? start : drainAt;
  const waitsToDelete = action === 'delete' && ifBusy === 'wait';
  if (!drainsAt && !waitsToDelete && action !== 'hold' && action !== 'close') return undefined;
  const stopped = targets.filter(({ outcome }) => outcome !== 'failed');
  const [source, ...others] = new Set(stopped.map((target) => sourceOf(contexts, target)));
  if (!source?.forecasts) return undefined;
  const part = drainsAt ? 'atDrain' : 'emptyAt';
  if (others.length > 0) return { [part]: MIXED };
  const outlook = source.forecasts.outlook({
    queues: stopped.map(({ id }) => id),
    from: start ? Date.parse(start) : undefined,
    backlogRuns: waitsToDelete || (action === 'close' && !source.driver.actions.backlog),
    drainAt: drainsAt ? Date.parse(drainsAt) : undefined,
  });
  return orLate(outlook, { [part]: LATE });
}
