import type { Workspace } from '../support/workspace';

const PRICES = `resource,flavor,price,unit,currency
nvidia.com/gpu,h100,3.20,,USD
nvidia.com/gpu,a100,1.60,,USD
nvidia.com/gpu,l4,0.45,,USD
nvidia.com/gpu,,1.60,,USD
cpu,,0.02,,USD
memory,,0.002,GiB,USD
`;

// Set against the generated past, so that most are kept and some are not.
const BUDGETS = `queue,namespace,amount,unit,resource
llm-pretraining,,145000,USD,
vision,,20000,hours,nvidia.com/gpu
science,,60000,USD,
,speech,9000,hours,nvidia.com/gpu
,recsys,30000,USD,
`;

/** Gives the paths of the demo's two files. */
export function writePricesAndBudgets(workspace: Workspace): { prices: string; budgets: string } {
  return { prices: workspace.write('prices.csv', PRICES), budgets: workspace.write('budgets.csv', BUDGETS) };
}
