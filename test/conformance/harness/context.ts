import { randomBytes } from 'node:crypto';
import type { ExpectStatic } from 'vitest';
import type { KubeClient } from '@/lib/kube/client';
import { isKubeError, unless } from '@/lib/kube/errors';
import { type KubeList, type KubeObject, NAMESPACES, type Resource, resourcePath } from '@/lib/kube/types';
import type { Sandbox } from '@/sandbox';
import { waitFor } from '@/sandbox/support/wait';
import type { Cluster } from './cluster';
import type { Recorder, Sample } from './recording';
import type { Release } from './releases';

export type Marker = (t: CaseContext) => Promise<unknown>;

interface Setting {
  cluster: Cluster;
  marker: Marker;
  expect: ExpectStatic;
  /** Takes the checkpoints. Undefined where there is nothing to compare them with. */
  recorder: Recorder | undefined;
}

/** What one run of one case works with. */
export class CaseContext {
  readonly release: Release;
  readonly kube: KubeClient;
  readonly api: Cluster['api'];
  /** Cases run concurrently, so each has its own. */
  readonly expect: ExpectStatic;
  private readonly suffix = `-x${randomBytes(4).toString('hex')}`;
  readonly namespace = this.name('sluice-test');
  private readonly made: [Resource, KubeObject][] = [];

  private constructor(private readonly setting: Setting) {
    ({ release: this.release, kube: this.kube, api: this.api } = setting.cluster);
    this.expect = setting.expect;
  }

  static async open(setting: Setting): Promise<CaseContext> {
    const context = new CaseContext(setting);
    await context.create(NAMESPACES, { metadata: { name: context.namespace } });
    return context;
  }

  get sandbox(): Sandbox {
    const { sandbox } = this.setting.cluster;
    if (!sandbox) throw new Error('This case uses the sandbox, so it must say why in `needs`.');
    return sandbox;
  }

  /** A name that no other run has. Checkpoints see the short form. */
  name(short: string): string {
    return short + this.suffix;
  }

  async create<T extends KubeObject = KubeObject>(resource: Resource, object: object): Promise<T> {
    const created = await this.kube.create<T>(resource, object, { fieldManager: 'conformance' });
    this.made.push([resource, created]);
    return created;
  }

  /** Polls until `check` gives something truthy. For what must happen, never for what must not. */
  until<T>(what: string, check: () => Promise<T> | T): Promise<NonNullable<T>> {
    return waitFor(what, check);
  }

  /** Resolves once the controllers have handled a new object, and so all that came before it. */
  async afterMarker(): Promise<void> {
    await this.setting.marker(this);
  }

  /** How the cluster answered a request that it may refuse. */
  async refusal(request: Promise<unknown>): Promise<{ status?: number; message: string } | 'accepted'> {
    try {
      await request;
      return 'accepted';
    } catch (error) {
      if (!isKubeError(error, 'rejected', 'forbidden', 'conflict')) throw error;
      return { status: error.answer.status, message: error.message };
    }
  }

  /** Notes what the cluster shows, and compares it with the recording at once. */
  checkpoint(label: string, observed: unknown): void {
    this.setting.recorder?.checkpoint(label, this.withShortNames(observed));
  }

  /** Checks these queues' counts in Sluice. A recording run saves the case's objects with them, for replay. */
  async keepObjects(resources: Resource[], counts: Sample['counts']): Promise<void> {
    for (const [id, expected] of Object.entries(counts)) {
      await this.expect.poll(async () => (await this.api.queue(id))?.counts).toEqual(expected);
    }
    // The items of a list of a built-in kind do not say what they are.
    const listOf = async (resource: Resource) => {
      const list = await this.kube.json<KubeList<KubeObject> & KubeObject>({ path: resourcePath(resource) });
      return list.items.map((item) => ({
        apiVersion: list.apiVersion,
        kind: list.kind?.replace(/List$/, ''),
        ...item,
      }));
    };
    const objects = (await Promise.all(resources.map(listOf)))
      .flat()
      .filter(({ metadata }) => metadata.namespace === this.namespace || metadata.name.endsWith(this.suffix))
      .map(({ metadata: { managedFields, ...metadata }, ...rest }) => ({ ...rest, metadata }));
    this.setting.recorder?.keep(this.withShortNames({ counts, objects }) as Sample);
  }

  private withShortNames(value: unknown): unknown {
    return JSON.parse(JSON.stringify(value ?? null).replaceAll(this.suffix, ''));
  }

  /** Deletes what the case made, newest first, and nothing that has since taken one of its names. */
  async cleanUp(): Promise<void> {
    for (const [resource, { metadata }] of this.made.toReversed()) {
      // A webhook may go on refusing a parent until its cache has seen the children go.
      await waitFor(`${resource.plural} ${metadata.name} to be deleted`, async () => {
        await unless(this.kube.delete(resource, metadata, { uid: metadata.uid }), 'notFound', 'conflict');
        return true;
      });
    }
  }
}
