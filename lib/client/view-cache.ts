import type { QueryClient } from '@tanstack/react-query';
import type { ProblemDocument } from '@/lib/model/common/problem';
import { Throttle } from '@/lib/model/common/throttle';
import type { QueueList } from '@/lib/model/queues/queue';
import { applyDelta, type QueuesDelta, type ViewProblem } from '@/lib/model/stream';
import type { ServerEvent } from './lines';

/** Neither is set until the stream has answered. A problem drops the data: the viewer may have lost the right to it. */
export interface ViewState<Answer> {
  data?: Answer;
  problem?: ProblemDocument;
}

export function viewKey(view: string): readonly [string, string] {
  return ['view', view];
}

/** A lone change is drawn at once; a burst costs one render in this time. */
const RENDER_INTERVAL_MS = 150;

/** Folds the stream's events into the React Query cache, which is all that components read. */
export class ViewCache {
  private readonly unpublished = new Map<string, ViewState<unknown>>();
  private readonly renders = new Throttle(() => this.publish(), { gapMs: RENDER_INTERVAL_MS });

  constructor(private readonly client: QueryClient) {}

  receive({ event, data }: ServerEvent): void {
    if (event === 'snapshot') {
      const { view, ...answer } = JSON.parse(data) as { view: string };
      this.set(view, { data: answer });
    } else if (event === 'problem') {
      const { view, problem } = JSON.parse(data) as ViewProblem;
      this.set(view, { problem });
    } else if (event === 'delta') {
      const delta = JSON.parse(data) as QueuesDelta;
      const list = this.get(delta.view)?.data as QueueList | undefined;
      if (list) this.set(delta.view, { data: applyDelta(list, delta) });
    }
  }

  private get(view: string): ViewState<unknown> | undefined {
    return this.unpublished.get(view) ?? this.client.getQueryData(viewKey(view));
  }

  private set(view: string, state: ViewState<unknown>): void {
    this.unpublished.set(view, state);
    this.renders.request();
  }

  private publish(): void {
    for (const [view, state] of this.unpublished) this.client.setQueryData(viewKey(view), state);
    this.unpublished.clear();
  }
}
