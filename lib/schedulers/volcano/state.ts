import type { SchedulerState } from '../scheduler';
import type { Hardware } from '../shared/nodes';
import type { Ledger } from './quota/ledger';
import type { Plugins } from './read/plugins';
import type { Release } from './release';
import type { VolcanoQueue, VolcanoWork } from './types';

export interface VolcanoState extends SchedulerState<VolcanoQueue, VolcanoWork> {
  release(): Release;
  /** Undefined while the scheduler's configuration cannot be read. */
  plugins(): Plugins | undefined;
  /** Undefined while the nodes cannot be read, or there are none. */
  hardware(): Hardware | undefined;
  ledger: Pick<Ledger, 'of' | 'below' | 'groupsIn'>;
  commandNamespace: string;
}
