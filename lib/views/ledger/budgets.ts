import type { Evaluated } from '@/lib/ledger/budgets/evaluate';
import type { BudgetWatch } from '@/lib/ledger/budgets/watch';
import type { Budgets } from '@/lib/model/ledger/budgets';
import { inScope } from '@/lib/model/records';
import type { ViewerContext } from '@/lib/viewer/context';

/** A budget is a sum, so it is shown only to those who may list all the work in it. */
function isShown({ budget, owner, origins }: Evaluated, contexts: ViewerContext[]): boolean {
  const readable = contexts
    .filter(({ cluster }) => !budget.cluster || cluster.name === budget.cluster)
    .flatMap(({ cluster, access }) =>
      cluster.sources
        .filter((source) => (cluster.sourceOf(budget.queue ?? '') ?? source) === source)
        .filter((source) => inScope(access.workScope(source), owner ?? '')),
    );
  return (
    readable.length > 0 &&
    origins.every(({ cluster, scheduler }) =>
      readable.some((source) => source.cluster === cluster && source.scheduler.name === scheduler),
    )
  );
}

/** `contexts` are those of all clusters. `cluster` leaves out the budgets that are for another. */
export async function budgetsOf(
  watch: BudgetWatch,
  contexts: ViewerContext[],
  cluster: string | undefined,
): Promise<Budgets> {
  const { evaluated, ...month } = await watch.read();
  const budgets = evaluated
    .filter((one) => isShown(one, contexts))
    .map(({ budget }) => budget)
    .filter((budget) => !cluster || !budget.cluster || budget.cluster === cluster);
  return { budgets, ...month };
}
