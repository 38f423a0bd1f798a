import { WEBHOOK_CONFIGURATIONS } from '@/sandbox/support/webhooks';
import { JOBS } from '@/sandbox/volcano/kinds';
import { configurationName } from '@/sandbox/volcano/webhooks';
import { conformanceSuite } from './harness';
import * as admission from './volcano/admission';
import * as closing from './volcano/closing';
import * as deleting from './volcano/deleting';
import * as draining from './volcano/draining';
import * as fit from './volcano/fit';
import * as hierarchy from './volcano/hierarchy';
import * as jobs from './volcano/jobs';
import * as ledger from './volcano/ledger';
import * as leftovers from './volcano/leftovers';
import * as limits from './volcano/limits';
import * as outage from './volcano/outage';
import * as quota from './volcano/quota';
import * as quotaChanges from './volcano/quota-changes';
import * as randomRun from './volcano/random-run';
import { marker, Scene, V1_16, V1_3, V1_7 } from './volcano/scene';
import * as status from './volcano/status';
import * as timedStop from './volcano/timed-stop';
import * as timeline from './volcano/timeline';
import * as traps from './volcano/traps';
import * as unqueued from './volcano/unqueued';
import * as work from './volcano/work';

conformanceSuite({
  scheduler: 'volcano',
  standIns: [V1_16, V1_7, V1_3],
  cases: [
    randomRun,
    closing,
    hierarchy,
    quota,
    limits,
    admission,
    leftovers,
    ledger,
    fit,
    quotaChanges,
    jobs,
    work,
    timeline,
    deleting,
    status,
    traps,
    outage,
    draining,
    timedStop,
    unqueued,
  ].flatMap((file) => Object.values(file)),
  marker,
  sabotage: {
    case: closing.closeIdle,
    // Without this webhook, a closed queue accepts jobs.
    async apply(t) {
      await t.kube.delete(WEBHOOK_CONFIGURATIONS.Validating, { name: configurationName(JOBS, 'validate') });
      const job = new Scene(t).jobObject('probe', 'missing');
      await t.until('the webhook to be gone', () => t.kube.create(JOBS, job, { dryRun: true }));
    },
  },
});
