import { registerActions } from './actions';
import { registerCapacity } from './capacity';
import { registerCompletion } from './completion';
import { registerCreateQueue } from './create-queue';
import { registerDiff } from './diff';
import { registerDoctor } from './doctor';
import { registerFit } from './fit';
import { registerGet } from './get';
import { registerJobActions } from './job-actions';
import { registerJobs } from './jobs';
import { registerList } from './list';
import { registerMoveStop } from './move-stop';
import { registerPreemptions } from './preemptions';
import { registerQuota } from './quota';
import { registerSchedules } from './schedules';
import { registerSimulate } from './simulate';
import { registerStops } from './stops';
import { registerUsage } from './usage';
import { registerWait } from './wait';
import { registerWatch } from './watch';
import { registerWhy } from './why';

export { complete } from './completion';

/** In the order of the help. */
export const CLIENT_COMMANDS = [
  registerList,
  registerGet,
  registerWatch,
  registerWhy,
  registerFit,
  registerActions,
  registerStops,
  registerMoveStop,
  registerQuota,
  registerCreateQueue,
  registerDiff,
  registerCapacity,
  registerSchedules,
  registerUsage,
  registerPreemptions,
  registerDoctor,
  registerSimulate,
  registerCompletion,
  registerJobs,
  registerJobActions,
  registerWait,
];
