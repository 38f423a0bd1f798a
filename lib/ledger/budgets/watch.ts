import type { Cluster } from '@/lib/cluster/cluster';
import { type Clock, isoTime, MINUTE_MS, pause } from '@/lib/model/common/clock';
import { BUDGET_STATUSES, type Budgets } from '@/lib/model/ledger/budgets';
import type { Ledger } from '../ledger';
import type { BudgetRule } from '../sheets/budget-list';
import { concernOf } from './concerns';
import { evaluate, type Evaluated } from './evaluate';
import { type Month, monthOf } from './pace';

export interface BudgetOptions {
  rules: BudgetRule[];
  timeZone: string;
  ledger: Ledger;
  clusters: Cluster[];
  clock: Clock;
}

export interface Evaluation extends Omit<Budgets, 'budgets'> {
  evaluated: Evaluated[];
}

// Each evaluation reads the whole month, once for each resource.
const EVERY_MS = 5 * MINUTE_MS;
const FRESH_MS = 5_000;

/** Keeps the budgets' figures, for everyone at once, and their entries in Needs attention. It enforces nothing. */
export class BudgetWatch {
  /** Empty until the first evaluation ends. */
  latest: Evaluated[] = [];
  private current: { at: number; evaluation: Promise<Evaluation> } | undefined;

  constructor(private readonly options: BudgetOptions) {}

  async run(signal: AbortSignal): Promise<void> {
    const { rules, clock } = this.options;
    // It looks more often at first, while the queues are listed and the past is recovered.
    for (let ms = FRESH_MS; rules.length > 0 && !signal.aborted; ms = Math.min(2 * ms, EVERY_MS)) {
      await this.read();
      await pause(clock, ms, signal);
    }
  }

  /** Callers share one that is under way or recent. */
  read(): Promise<Evaluation> {
    const { clock } = this.options;
    if (this.current && clock.now() - this.current.at < FRESH_MS) return this.current.evaluation;
    const current = {
      at: Infinity,
      evaluation: this.evaluateAll().finally(() => (current.at = clock.now())),
    };
    return (this.current = current).evaluation;
  }

  private async evaluateAll(): Promise<Evaluation> {
    const { rules, clusters, clock, ledger, timeZone } = this.options;
    const now = Math.floor(clock.now() / 1000) * 1000;
    const month = monthOf(now, timeZone);
    const byRule = new Map<BudgetRule, Evaluated | undefined>();
    for (const name of new Set(rules.map(({ cluster }) => cluster))) {
      const some = rules.filter(({ cluster }) => cluster === name);
      const covered = clusters.filter((cluster) => !name || cluster.name === name);
      const results = await evaluate(some, covered, { ledger, month, now });
      some.forEach((rule, index) => byRule.set(rule, results[index]));
    }
    const rank = ({ budget }: Evaluated): number => BUDGET_STATUSES.indexOf(budget.status);
    this.latest = rules.flatMap((rule) => byRule.get(rule) ?? []).sort((a, b) => rank(a) - rank(b));
    this.raiseConcerns(month);
    return {
      evaluated: this.latest,
      month: month.name,
      timeZone,
      from: isoTime(month.from),
      to: isoTime(month.to),
      evaluatedAt: isoTime(now),
      currency: ledger.prices?.currency,
    };
  }

  private raiseConcerns(month: Month): void {
    const { clusters, ledger, timeZone } = this.options;
    const wording = { month, timeZone, currency: ledger.prices?.currency };
    for (const cluster of clusters) {
      const here = this.latest.filter(({ origins }) => origins[0]?.cluster === cluster.name);
      cluster.setConcerns(
        'budgets',
        here.flatMap((one) => concernOf(one, wording) ?? []),
      );
    }
  }
}
