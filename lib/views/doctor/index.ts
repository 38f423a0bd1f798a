// What `sluice doctor` reports: whether this viewer can get their work done in this cluster.

import type { Viewer } from '@/lib/auth/viewer';
import type { SchedulerSource } from '@/lib/cluster/source';
import { describeRight } from '@/lib/kube/access';
import { messageOf } from '@/lib/kube/errors';
import { toProblem } from '@/lib/kube/problem';
import type { Ledger } from '@/lib/ledger/ledger';
import type { Source } from '@/lib/model/common/schemas';
import { listed } from '@/lib/model/common/words';
import type { Finding } from '@/lib/model/doctor';
import { inScope, type QueueRecord } from '@/lib/model/records';
import { QUEUE_ACTIONS } from '@/lib/model/vocabulary';
import { READ_ONLY_REASON, type ViewerContext } from '@/lib/viewer/context';
import { redactSource } from '@/lib/viewer/redact-source';
import { ask } from '../ledger/scope';
import { checkTeam } from './team-check';

const LEDGER_TIMEOUT_MS = 10_000;

async function kubernetes({ cluster }: ViewerContext): Promise<Finding> {
  const subject = 'Kubernetes';
  try {
    const { gitVersion } = await cluster.client.json<{ gitVersion?: string }>({ path: '/version' });
    return { subject, status: 'ok', message: `${gitVersion ?? 'Of an unknown version'}, as ${cluster.name}` };
  } catch (error) {
    return { subject, status: 'failed', message: messageOf(error) };
  }
}

/** One scheduler is enough, so another that is absent or forbidden fails nothing. */
function scheduler({ title, status, release, message }: Source, others: Source[]): Finding {
  const subject = title;
  if (status === 'live')
    return { subject, status: 'ok', message: `${release ?? 'Version unknown'}. ${message ?? ''}`.trim() };
  const excused = others.some((other) => other.status === 'live');
  const statuses: Partial<Record<Source['status'], Finding['status']>> = {
    absent: 'ok',
    forbidden: 'warning',
  };
  return { subject, status: (excused && statuses[status]) || 'failed', message: message ?? status };
}

function addOns({ cluster, readOnly }: ViewerContext, live: SchedulerSource[]): Finding[] {
  const { actions, stops, schedules } = cluster;
  const unkept = actions.forbidden
    ? 'Sluice may not read queueactions.sluice.dev here, so actions are remembered only in memory.'
    : actions.installed
      ? 'Sluice may not write queueactions.sluice.dev, so actions are remembered only in memory.'
      : 'QueueActions are not installed, so actions are remembered only in memory. Run "sluice install".';
  const outdated = actions.outdated
    ? 'The QueueAction CRD is from an earlier release, so actions on workloads are remembered only in memory. Run "sluice install".'
    : undefined;
  const finding = (subject: string, fault: string | undefined, otherwise: string): Finding => ({
    subject,
    status: fault ? 'warning' : 'ok',
    message: fault ?? otherwise,
  });
  return [
    finding('Records', actions.kept ? outdated : unkept, 'QueueActions are installed.'),
    finding(
      'Timed stops',
      stops.fault,
      'QueueStops are installed. A server must be running to carry them out.',
    ),
    finding('Repeating stops', schedules.fault, 'QueueStopSchedules are installed.'),
    ...live.flatMap(({ driver }) => driver.doctor?.installation?.() ?? []),
    ...(readOnly ? [finding('Actions', READ_ONLY_REASON, '')] : []),
  ];
}

/** A warning at most, since viewing and acting do not need it. */
async function ledgerFinding(context: ViewerContext, ledger: Ledger): Promise<Finding> {
  const subject = 'Ledger';
  const { status, message } = ledger.status(context.access.seesAll);
  if (status === 'failing' || status === 'off') return { subject, status: 'warning', message };
  const probe = { sources: [], filter: {}, now: 0 };
  return ask({ ledger, contexts: [context] }, (service) => service.resources(probe), LEDGER_TIMEOUT_MS).then(
    () => ({ subject, status: 'ok', message }),
    (error: unknown) => ({ subject, status: 'warning', message: messageOf(error) }),
  );
}

/** Checks the rights on all queues of the sample's kind: in `namespace` if given, and otherwise everywhere. */
async function rightsOnKind(
  { cluster }: ViewerContext,
  viewer: Viewer,
  source: SchedulerSource,
  sample: QueueRecord,
  namespace: string | undefined,
): Promise<Finding> {
  const subject = `Rights on ${source.scheduler.title} ${sample.kind}s`;
  const actionsByLack = new Map<string, string[]>();
  try {
    for (const action of QUEUE_ACTIONS) {
      const rights = source.driver.actions.rights(sample, action).map((right) => ({
        ...right,
        name: undefined,
        namespace: sample.namespace && right.namespace === sample.namespace ? namespace : right.namespace,
      }));
      const lacking = await viewer.firstLacking(cluster, rights);
      const words = lacking && describeRight(lacking);
      if (words) actionsByLack.set(words, [...(actionsByLack.get(words) ?? []), action]);
    }
  } catch (error) {
    return { subject, status: 'warning', message: `They could not be checked: ${messageOf(error)}` };
  }
  const lacks = [...actionsByLack].map(([right, actions]) => `To ${listed(actions, 5)}, you lack ${right}.`);
  const narrower =
    sample.namespace && !namespace ? ' This is for all namespaces; name one to check it alone.' : '';
  return lacks.length > 0
    ? { subject, status: 'warning', message: lacks.join(' ') + narrower }
    : { subject, status: 'ok', message: 'You have the rights for every action.' };
}

function rights(
  context: ViewerContext,
  viewer: Viewer,
  live: SchedulerSource[],
  namespace: string | undefined,
): Promise<Finding>[] {
  return live.flatMap((source) => {
    const visible = [...source.store.queues()].filter(
      (queue) =>
        context.access.listsQueue(source, queue) &&
        (!queue.namespace || inScope(namespace ? new Set([namespace]) : 'all', queue.namespace)),
    );
    const samples = new Map(visible.map((queue) => [queue.kind, queue]));
    return [...samples.keys()]
      .sort()
      .map((kind) => rightsOnKind(context, viewer, source, samples.get(kind) as QueueRecord, namespace));
  });
}

export async function doctor(
  context: ViewerContext,
  viewer: Viewer,
  ledger: Ledger,
  namespace: string | undefined,
): Promise<Finding[]> {
  const { cluster, access, readOnly } = context;
  const user = await viewer.nameIn(cluster).catch(toProblem);
  if (typeof user !== 'string') return [{ subject: 'User', status: 'warning', message: user.message }];
  const sources = cluster.sources.map((source) => redactSource(access, source));
  const live = cluster.sources.filter((_, index) => sources[index]?.status === 'live');
  const [version, past, granted] = await Promise.all([
    kubernetes(context),
    ledgerFinding(context, ledger),
    Promise.all(readOnly ? [] : rights(context, viewer, live, namespace)),
  ]);
  return [
    version,
    { subject: 'User', status: 'ok', message: user },
    ...sources.map((source) => scheduler(source, sources)),
    ...addOns(context, live),
    past,
    ...granted,
    ...(namespace ? checkTeam(context, namespace) : []),
  ];
}
