import { LIST_NODES } from '@/lib/cluster/node-watch';
import type { SchedulerSource } from '@/lib/cluster/source';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { compareNames, sentence } from '@/lib/model/common/words';
import type { Concern } from '@/lib/model/queues/attention';
import { type Capacity, type CapacityPool, capacitySchema } from '@/lib/model/quota/capacity';
import { paths } from '@/lib/paths';
import { sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import { defineView } from '../view';

const TITLES = { quotaBeyondNodes: 'Quota beyond nodes', nodesUncovered: 'Nodes uncovered' };

function seen({ cluster, access }: ViewerContext): SchedulerSource[] {
  return access.lacks([LIST_NODES])
    ? []
    : cluster.sources.filter(
        (source) => !source.watches.absent && access.listsQueue(source, { namespace: undefined }),
      );
}

function poolsOf(context: ViewerContext): CapacityPool[] {
  return seen(context).flatMap((source) =>
    source
      .nodePools()
      .map((pool) => ({ cluster: source.cluster, scheduler: source.scheduler.name, ...pool }))
      .sort((a, b) => Number(!a.flavor) - Number(!b.flavor) || compareNames(a.flavor ?? '', b.flavor ?? '')),
  );
}

function obstacleOf(context: ViewerContext): string | undefined {
  const { status, message } = context.cluster.nodes.state;
  if (context.access.lacks([LIST_NODES]))
    return 'You lack list on nodes, so quota cannot be set beside the hardware.';
  if (status === 'forbidden')
    return "Sluice's account lacks list and watch on nodes, so quota cannot be set beside the hardware.";
  if (status === 'stale')
    return `The nodes' figures are not current. ${sentence(message ?? 'the watch is interrupted')}`;
  if (status !== 'live') return sentence(message ?? 'the nodes are still being listed');
  const manager = seen(context).find(
    (source) => source.driver.dispatcher?.workers().length && source.nodePools().length === 0,
  );
  if (manager)
    return `${manager.scheduler.title} sends work to other clusters, so its quota is not compared with the nodes here.`;
  const hidden = context.cluster.sources.find(
    (source) => !source.watches.absent && !seen(context).includes(source),
  );
  return (
    hidden && `You lack list on ${hidden.watches.queueFamily(false)?.plural}, so that quota is not shown.`
  );
}

export function capacityConcerns(context: ViewerContext): Concern[] {
  return poolsOf(context).flatMap(({ cluster, warnings }) =>
    warnings.flatMap(({ code, message }) =>
      code === 'quotaBeyondNodes' || code === 'nodesUncovered'
        ? { code, title: TITLES[code], message, cluster, queue: '', link: paths.capacity() }
        : [],
    ),
  );
}

export const capacityView = defineView({
  path: '/api/v1/capacity',
  summary: "Each flavor's quota beside what its nodes can allocate",
  query: clusterQuerySchema,
  answer: capacitySchema,
  read: (contexts): Capacity => ({
    pools: contexts.flatMap(poolsOf),
    unknown: contexts.flatMap((context) => {
      const message = obstacleOf(context);
      return message ? { cluster: context.cluster.name, message } : [];
    }),
    sources: sourcesOf(contexts),
  }),
  dependsOn: ({ nodes, specs }) => nodes || specs,
});
