import { compareNames } from '@/lib/model/common/words';
import type { QuotaBranch, QuotaForest } from '@/lib/schedulers/scheduler';
import type { VolcanoState } from '../state';
import { ancestorsOf, cascades } from '../tree';
import type { VolcanoQueue } from '../types';
import { quotaOf } from '.';

/** Volcano has no flavors, so one forest. `counted` says that the work can be read. */
export function quotaTrees(schedulerState: VolcanoState, resource: string, counted: boolean): QuotaForest[] {
  const { records } = schedulerState;
  const drawn = new Set<string>();

  function branches(queues: VolcanoQueue[]): QuotaBranch[] {
    return queues
      .toSorted((a, b) => compareNames(a.name, b.name))
      .flatMap((queue) => {
        const { id, kind, name } = queue;
        if (drawn.has(id)) return [];
        drawn.add(id);
        const children = cascades(schedulerState) ? branches(records.children(id)) : [];
        const quota = quotaOf(schedulerState, queue, counted ? records.tally(id) : undefined).find(
          (line) => line.resource === resource,
        );
        return quota ? { kind, name, id, quota, children } : children;
      });
  }

  const queues = [...records.queues()];
  const tops = branches(queues.filter((queue) => ancestorsOf(schedulerState, queue).length === 0));
  // Queues whose parents form a cycle have no top, and are left over.
  return [{ flavor: undefined, roots: [...tops, ...branches(queues.filter(({ id }) => !drawn.has(id)))] }];
}
