import type { KueueStandIn } from '@/sandbox/kueue/stand-in';
import { conformanceSuite } from './harness';
import * as admission from './kueue/admission';
import * as closeFaults from './kueue/close-faults';
import * as closedWorker from './kueue/closed-worker';
import * as closing from './kueue/closing';
import * as cohorts from './kueue/cohorts';
import * as deleteBusy from './kueue/delete-busy';
import * as deleting from './kueue/deleting';
import * as drainTraps from './kueue/drain-traps';
import * as draining from './kueue/draining';
import * as everyState from './kueue/every-state';
import * as figures from './kueue/figures';
import * as fit from './kueue/fit';
import * as gitOps from './kueue/gitops';
import * as holding from './kueue/holding';
import * as lostWorker from './kueue/lost-worker';
import * as ledger from './kueue/ledger';
import * as multiKueue from './kueue/multikueue';
import * as outage from './kueue/outage';
import * as quotaChanges from './kueue/quota-changes';
import * as randomRun from './kueue/random-run';
import { reasonCases } from './kueue/reasons';
import { marker } from './kueue/scene';
import * as timedStop from './kueue/timed-stop';
import * as unqueued from './kueue/unqueued';
import * as why from './kueue/why';
import * as workActions from './kueue/work-actions';

conformanceSuite({
  scheduler: 'kueue',
  standIns: ['v0.19.2', 'v0.14.8'],
  cases: [
    randomRun,
    drainTraps,
    closing,
    deleteBusy,
    timedStop,
    gitOps,
    cohorts,
    holding,
    draining,
    deleting,
    admission,
    why,
    reasonCases,
    figures,
    fit,
    quotaChanges,
    ledger,
    unqueued,
    workActions,
    everyState,
    outage,
    closeFaults,
    multiKueue,
    closedWorker,
    lostWorker,
  ].flatMap((file) => Object.values(file)),
  marker,
  sabotage: {
    case: holding.holdLocalQueue,
    // The likeliest mistake in a stand-in: counters that stay right while a LocalQueue is held.
    async apply(t) {
      const { stages } = t.sandbox.backend('kueue') as KueueStandIn;
      const { reconcileQueues } = stages;
      stages.reconcileQueues = (world, loop) => {
        const mended = Object.create(world) as typeof world;
        mended.clusterQueueOf = (workload) =>
          world.clusterQueues.get(world.localQueueOf(workload)?.spec.clusterQueue ?? '');
        return reconcileQueues(mended, loop);
      };
    },
  },
});
