import type { Run } from '@/lib/actions/work/run';
import { accepted } from '@/lib/api/responses';
import { lensesFor, route, viaOf, type ViewerCall } from '@/lib/api/route';
import { describeRight } from '@/lib/kube/access';
import { clusterQuerySchema } from '@/lib/model/input';
import { Problem } from '@/lib/model/problem';
import {
  workActionAnswerSchema,
  workActionRequestSchema,
  workRunAnswerSchema,
  workRunListSchema,
} from '@/lib/model/workload-action';
import { onlyLens } from '@/lib/views/lens';

async function runsOf(call: ViewerCall): Promise<Run[]> {
  return call.runtime.runner.workloads.visibleTo(call.viewer, await lensesFor(call));
}

async function runOf(call: ViewerCall): Promise<Run> {
  const run = (await runsOf(call)).find(({ heading }) => heading.id === call.parameter);
  if (run) return run;
  throw new Problem(
    'notFound',
    'This server knows no such run. It may have restarted, or another replica may have it.',
  );
}

export const workloadActionRoutes = [
  route({
    method: 'POST',
    path: '/api/v1/workload-actions',
    summary: 'Preview or start an action on named workloads, or on all that match a filter',
    query: clusterQuerySchema,
    body: workActionRequestSchema,
    answer: workActionAnswerSchema,
    mayAccept: true,
    async handle(call) {
      const order = {
        lens: onlyLens(await lensesFor(call)),
        viewer: call.viewer,
        via: viaOf(call),
        request: call.body,
      };
      const answer = await call.runtime.runner.workloads.act(order, call.signal);
      return answer.outcome === 'accepted' ? accepted(answer) : answer;
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/workload-actions',
    summary: "This server's latest runs of actions on workloads",
    query: clusterQuerySchema,
    answer: workRunListSchema,
    handle: async (call) => ({ runs: (await runsOf(call)).map((run) => run.describe()) }),
  }),
  route({
    method: 'GET',
    path: '/api/v1/workload-actions/{id}',
    summary: 'How far one run has come',
    query: clusterQuerySchema,
    answer: workRunAnswerSchema,
    handle: async (call) => ({ run: (await runOf(call)).describe() }),
  }),
  route({
    method: 'POST',
    path: '/api/v1/workload-actions/{id}/stop',
    summary: 'Send nothing more of a run',
    query: clusterQuerySchema,
    answer: workRunAnswerSchema,
    async handle(call) {
      const run = await runOf(call);
      const user = await call.viewer.nameIn(run.cluster);
      const lacking =
        user === run.heading.user ? undefined : await call.viewer.firstLacking(run.cluster, run.rights);
      if (lacking)
        throw new Problem('forbidden', `To stop another person's action you need ${describeRight(lacking)}.`);
      run.stop(`Stopped by ${user}.`);
      return { run: run.describe() };
    },
  }),
];
