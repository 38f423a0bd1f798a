import type { Cluster } from '@/lib/cluster/cluster';
import { toProblem } from '@/lib/kube/problem';
import type { Notice } from '@/lib/model/common/schemas';
import { listed } from '@/lib/model/common/words';
import type { Budget } from '@/lib/model/ledger/budgets';
import type { Gap } from '@/lib/model/ledger/ledger';
import { namesResource } from '@/lib/sheets/names';
import { toSeconds } from '../entries';
import type { Ledger } from '../ledger';
import type { PriceList } from '../prices';
import type { Holding } from '../reports/holdings';
import type { BudgetRule } from '../sheets/budget-list';
import { judge, type Month } from './pace';
import { type Subject, subjectsIn } from './subject';

export interface Evaluated {
  budget: Budget;
  /** The namespace whose tenants may see it. */
  owner: string | undefined;
  /** Where the work that it counts was. */
  origins: Pick<Holding, 'cluster' | 'scheduler'>[];
}

export interface Occasion {
  ledger: Ledger;
  month: Month;
  now: number;
}

/** What the ledger has for some rules. `resources` are all that any work has held. */
interface Found {
  resources: string[];
  holdings: Holding[];
  gaps: Gap[];
}

const TOO_EARLY = {
  code: 'tooEarly',
  message: 'Less than a day of this month is recorded, so it has no pace yet.',
};

function counts(rule: BudgetRule, resource: string, prices: PriceList | undefined): boolean {
  return rule.resource ? namesResource(rule.resource, resource) : prices?.of(resource) !== undefined;
}

function priceOf({ resource, flavor }: Holding, prices: PriceList | undefined): number | undefined {
  const price = prices?.of(resource);
  return price && Object.hasOwn(price.byFlavor, flavor) ? price.byFlavor[flavor] : price?.otherwise;
}

/** A misspelt resource must not read as nothing used. */
function uncountable({ resource }: BudgetRule, counted: string[]): Notice | undefined {
  if (resource && counted.length > 1)
    return {
      code: 'resourceAmbiguous',
      message: `"${resource}" names ${listed(counted)}. Write one of these.`,
    };
  if (counted.length > 0) return undefined;
  const what = resource ? `"${resource}"` : 'a resource that has a price';
  return { code: 'resourceUnknown', message: `No recorded work has held ${what}.` };
}

function evaluateOne(
  rule: BudgetRule,
  subject: Subject,
  found: Found | Notice,
  occasion: Occasion,
): Evaluated {
  const { ledger, month, now } = occasion;
  const { queue, namespace, owner, filter } = subject;
  const { cluster, resource, amount } = rule;
  const id = [cluster, rule.namespace, rule.queue, resource].join(',');
  const about = { id, cluster, queue, namespace, resource, amount };
  const unknown = (...causes: Notice[]): Evaluated => {
    const notices = [...subject.notices, ...causes];
    return {
      owner,
      origins: [],
      budget: { ...about, status: 'unknown', used: null, projected: null, gaps: [], notices },
    };
  };
  if ('code' in found) return unknown(found);
  if (!filter) return unknown();
  const counted = found.resources.filter((name) => counts(rule, name, ledger.prices));
  const cause = uncountable(rule, counted);
  if (cause) return unknown(cause);

  const holdings = found.holdings.filter((one) => counted.includes(one.resource));
  const weight = (one: Holding): number | undefined => (resource ? 1 : priceOf(one, ledger.prices));
  const sum = (field: 'hours' | 'hoursInGaps'): number =>
    holdings.reduce((total, one) => total + one[field] * (weight(one) ?? 0), 0);
  const { gaps } = found;
  const verdict = judge(amount, { used: sum('hours'), usedInGaps: sum('hoursInGaps'), gaps }, month, now);
  const unpriced = holdings
    .filter((one) => weight(one) === undefined)
    .map((one) => `${one.resource} ${one.flavor ? `in ${one.flavor}` : 'without a flavor'}`);
  const notices = [...subject.notices, ...(verdict.projected === null ? [TOO_EARLY] : [])];
  if (unpriced.length > 0)
    notices.push({
      code: 'unpriced',
      message: `Left out, for lack of a price: ${listed([...new Set(unpriced)])}.`,
    });
  // Being within the amount proves nothing when a part is left out, or when the queue is only a slip of the pen.
  const doubtful = unpriced.length > 0 || (subject.notices.length > 0 && holdings.length === 0);
  const status = verdict.status === 'ok' && doubtful ? 'unknown' : verdict.status;
  const budget = { ...about, ...verdict, status, resource: resource && counted[0], gaps, notices };
  return { budget, owner, origins: holdings };
}

/** For rules that all cover these clusters. It never rejects: what fails makes the budgets unknown. */
export async function evaluate(
  rules: BudgetRule[],
  clusters: Cluster[],
  occasion: Occasion,
): Promise<Evaluated[]> {
  const { ledger, month } = occasion;
  const subjects = rules.map(subjectsIn(clusters));
  const read = async (): Promise<Found[]> => {
    const sources = clusters.flatMap((cluster) =>
      (ledger.enabled ? cluster.sources : []).map(async (source) => ({
        ...(await ledger.keyOf(cluster, source)),
        name: cluster.name,
        scope: 'all' as const,
        seesGrantors: true,
      })),
    );
    const scope = { sources: await Promise.all(sources), filter: {}, now: toSeconds(occasion.now) };
    return ledger.read(async (service) => {
      const resources = await service.resources(scope);
      const { holdings, gaps } = await service.holdings({
        ...scope,
        from: toSeconds(month.from),
        to: scope.now,
        resources: resources.filter((name) => rules.some((rule) => counts(rule, name, ledger.prices))),
        filters: subjects.map(({ filter }) => filter ?? { queue: [] }),
      });
      return holdings.map((ofOne) => ({ resources, holdings: ofOne, gaps }));
    });
  };
  const found = await read().catch((error: unknown): Notice => {
    const { code, message } = toProblem(error);
    // Tenants read this too, and a cluster's own words may hold its address.
    return { code: 'ledger', message: code.startsWith('ledger') ? message : 'A cluster cannot be reached.' };
  });
  return rules.map((rule, index) =>
    evaluateOne(
      rule,
      subjects[index] as Subject,
      Array.isArray(found) ? (found[index] as Found) : found,
      occasion,
    ),
  );
}
