import type { ActionAnswer, ActionRequest } from '@/lib/model/actions/action';
import type { ProblemDocument } from '@/lib/model/common/problem';
import type { QueueDetail, QueueList } from '@/lib/model/queues/queue';
import { viewName } from '@/lib/model/stream';
import type { WorkloadList } from '@/lib/model/workloads/workload';

export interface Reply<Body> {
  status: number;
  /** The answer or a problem; a test asserts which. */
  body: Body & ProblemDocument;
}

/** Sluice's HTTP API, as a script would call it. */
export class Api {
  constructor(
    readonly url: string,
    private readonly headers: Record<string, string> = {},
  ) {}

  with(headers: Record<string, string>) {
    return new Api(this.url, { ...this.headers, ...headers });
  }

  fetch(path: string, init: RequestInit = {}) {
    return fetch(this.url + path, { ...init, headers: { ...this.headers, ...init.headers } });
  }

  async get<Body = Record<string, unknown>>(path: string): Promise<Reply<Body>> {
    const response = await this.fetch(path);
    return { status: response.status, body: await response.json() };
  }

  async post<Body = Record<string, unknown>>(path: string, body: unknown): Promise<Reply<Body>> {
    const response = await this.fetch(path, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  }

  queues() {
    return this.expectOk<QueueList>('/api/v1/queues');
  }

  /** Undefined when there is no such queue. */
  async queue(id: string): Promise<QueueDetail | undefined> {
    const { status, body } = await this.get<{ queue: QueueDetail }>(`/api/v1/queues/${id}`);
    if (status !== 200 && status !== 404) throw new Error(`${id}: ${status} ${body.detail}`);
    return body.queue;
  }

  workloads(query: Record<string, string | number | undefined> = {}) {
    return this.expectOk<WorkloadList>(viewName('/api/v1/workloads', query));
  }

  act(id: string, request: ActionRequest) {
    return this.post<ActionAnswer>(`/api/v1/queues/${id}/actions`, request);
  }

  /** Opens a stream. `events` grows as they arrive. */
  stream(...views: string[]) {
    return this.streamAt(`/api/v1/stream?${new URLSearchParams(views.map((view) => ['view', view]))}`);
  }

  async streamAt(path: string) {
    const stop = new AbortController();
    const response = await this.fetch(path, { signal: stop.signal });
    if (!response.ok) throw new Error(`stream: ${response.status} ${await response.text()}`);
    const events: { event: string; data: Record<string, unknown> }[] = [];
    const read = async () => {
      let rest = '';
      for await (const text of response.body!.pipeThrough(new TextDecoderStream())) {
        const blocks = (rest + text).split('\n\n');
        rest = blocks.pop()!;
        for (const block of blocks) {
          const [, event, data] = /^event: (.*)\ndata: ([^]*)$/.exec(block)!;
          events.push({ event: event!, data: JSON.parse(data!) });
        }
      }
    };
    return { events, ended: read().catch(() => {}), close: () => stop.abort() };
  }

  private async expectOk<Body>(path: string): Promise<Body> {
    const { status, body } = await this.get<Body>(path);
    if (status !== 200) throw new Error(`${path}: ${status} ${body.detail}`);
    return body;
  }
}
