import type { ExpectStatic } from 'vitest';
import type { WorkActionAnswer, WorkActionRequest } from '@/lib/model/actions/workload-action';
import type { WorkAction } from '@/lib/model/vocabulary';
import type { Why } from '@/lib/model/workloads/workload';
import type { WorkloadAnswer } from '@/lib/model/workloads/workload-detail';
import { waitFor } from '@/sandbox/support/wait';
import type { Api } from './api';

type Options = Partial<WorkActionRequest>;

/** One namespace's workloads in Sluice, by the names of their jobs. */
export class Workloads {
  constructor(private readonly setting: { api: Api; namespace: string; expect: ExpectStatic }) {}

  async find(name: string) {
    const { api, namespace } = this.setting;
    const { workloads } = await api.workloads({ namespace, q: name });
    return workloads.find((one) => (one.topOwner ?? one.owner ?? one).name === name);
  }

  async uidOf(name: string) {
    return (await waitFor(`Sluice to show ${name}`, () => this.find(name))).uid;
  }

  async inFull(name: string) {
    return (await this.setting.api.get<WorkloadAnswer>(`/api/v1/workloads/${await this.uidOf(name)}`)).body;
  }

  expectShown(name: string, shown: object) {
    return this.setting.expect.poll(() => this.find(name)).toMatchObject(shown);
  }

  expectWhy(name: string, code: Why['code'], message?: string) {
    return this.expectShown(name, { why: { code, ...(message && { message }) } });
  }

  send(request: WorkActionRequest) {
    return this.setting.api.post<WorkActionAnswer>('/api/v1/workload-actions', request);
  }

  async ask(name: string, action: WorkAction, options: Options = {}) {
    return this.send({ action, workloads: [await this.uidOf(name)], waitSeconds: 60, ...options });
  }

  /** Sluice must see it through. Resolves to the run. */
  async act(name: string, action: WorkAction, options: Options = {}) {
    const { body } = await this.ask(name, action, options);
    this.setting.expect(body.outcome, JSON.stringify(body.run ?? body)).toBe('done');
    return body.run!;
  }

  async expectRefused(name: string, action: WorkAction, options: Options, reason: RegExp) {
    const { expect } = this.setting;
    expect(await this.ask(name, action, options)).toMatchObject({
      status: 422,
      body: { detail: expect.stringMatching(reason) },
    });
  }
}
