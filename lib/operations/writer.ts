import type { KubeClient } from '@/lib/kube/client';
import { resolveKind } from '@/lib/kube/discovery';
import { isKubeError, type KubeError, unless } from '@/lib/kube/errors';
import { deadlineOf, withDeadline } from '@/lib/kube/requests';
import { type KubeObject, objectKey, type Resource, resourcePath } from '@/lib/kube/types';
import { remembered } from '@/lib/model/common/intern';
import { Problem } from '@/lib/model/common/problem';
import type { Write } from '@/lib/schedulers/plan';

type Of<Verb extends Write['verb']> = Extract<Write, { verb: Verb }>;

export interface Sent {
  write: Write;
  object?: KubeObject;
  /** Its object was gone, or someone else had already made the same change. */
  skipped?: boolean;
  /** Its answer was lost like this, and only its effect can tell whether it arrived. */
  lost?: KubeError;
}

// A controller that is busy with the queue's status wins a few races, but not many in a row.
const PATCH_ATTEMPTS = 8;

/** Sends a plan's writes as one identity. */
export class Writer {
  private readonly kinds = new Map<string, Promise<Resource>>();

  constructor(
    private readonly client: KubeClient,
    private readonly options: { requestTimeoutMs: number; dryRun?: boolean },
  ) {}

  async send(write: Write): Promise<Sent> {
    if (write.verb === 'create')
      return { write, object: await this.client.create(write.resource, write.object, this.options) };
    if (write.verb === 'patch') return this.patch(write);
    return write.verb === 'request' ? this.request(write) : this.delete(write);
  }

  /** Resolves to whether the request was still there to withdraw. */
  async withdraw({ write, object }: Sent): Promise<boolean> {
    if (write.verb !== 'request' || !object) return false;
    const deleted = this.client
      .delete(write.resource, write.address, { uid: object.metadata.uid })
      .then(() => true);
    return (await unless(deleted, 'notFound', 'conflict')) ?? false;
  }

  /** The object of a write as it is now. If this identity may not get it, `watcher` lists it. */
  async read(write: Write, watcher: KubeClient, signal: AbortSignal): Promise<KubeObject | undefined> {
    const resource = await this.resolve(write.resource);
    const { namespace, name } = write.address;
    try {
      const path = resourcePath(resource, { namespace, name });
      return await unless(this.client.json<KubeObject>({ path, signal }), 'notFound');
    } catch (error) {
      if (!isKubeError(error, 'forbidden', 'unauthorized')) throw error;
      return (await watcher.list(resource, { namespace, fieldSelector: `metadata.name=${name}`, signal }))[0];
    }
  }

  private async patch(write: Of<'patch'>): Promise<Sent> {
    const { address, uid, patch, guard } = write;
    const resource = await this.resolve(write.resource);
    let resourceVersion = guard?.resourceVersion;
    for (let attempt = 1; ; attempt++) {
      const { metadata } = patch as { metadata?: object };
      const body = Array.isArray(patch)
        ? [{ op: 'test', path: '/metadata/uid', value: uid }, ...(patch as object[])]
        : { ...patch, metadata: { ...metadata, uid, resourceVersion } };
      try {
        return { write, object: await this.client.patch(resource, address, body, this.options) };
      } catch (error) {
        if (!guard && isKubeError(error, 'notFound')) return { write, skipped: true };
        if (!guard || !isKubeError(error, 'conflict', 'notFound', 'rejected') || attempt === PATCH_ATTEMPTS)
          throw error;
        const current = await unless(this.client.get(resource, address), 'notFound');
        if (!current) throw new Problem('changed', `${objectKey(address)} was deleted meanwhile.`);
        if (current.metadata.uid !== uid) throw replaced(write);
        const verdict = guard.check(current);
        // A JSON patch whose test fails is answered like one that is invalid.
        if (error.kind !== 'conflict' && (!Array.isArray(patch) || verdict === 'apply')) throw error;
        if (verdict === 'skip') return { write, object: current, skipped: true };
        if (verdict === 'changed')
          throw new Problem(
            'changed',
            `Someone else changed ${objectKey(address)} at the same moment. Look at it again.`,
          );
        resourceVersion = current.metadata.resourceVersion;
      }
    }
  }

  private async request(write: Of<'request'>, again: boolean = true): Promise<Sent> {
    const { resource, address, object } = write;
    const now = this.client.clock.now();
    try {
      return {
        write,
        object: await this.client.create(
          resource,
          withDeadline(object, now + this.options.requestTimeoutMs),
          this.options,
        ),
      };
    } catch (error) {
      if (!isKubeError(error, 'conflict')) throw error;
      const waiting = await unless(this.client.get(resource, address), 'notFound', 'forbidden');
      if (!again || !waiting || deadlineOf(waiting.metadata) > now) {
        throw new Problem(
          'inProgress',
          `Another request for it was sent a moment ago (${resource.plural} ${objectKey(address)}). Wait for the result of that one.`,
        );
      }
      if (this.options.dryRun) return { write };
      await this.withdraw({ write, object: waiting });
      return this.request(write, false);
    }
  }

  private async delete(write: Of<'delete'>): Promise<Sent> {
    const resource = await this.resolve(write.resource);
    try {
      await this.client.delete(resource, write.address, { uid: write.uid, dryRun: this.options.dryRun });
      return { write };
    } catch (error) {
      if (isKubeError(error, 'notFound')) return { write, skipped: true };
      throw isKubeError(error, 'conflict') ? replaced(write) : error;
    }
  }

  private resolve(type: Write['resource']): Resource | Promise<Resource> {
    if (!('kind' in type)) return type;
    const key = `${type.apiVersion} ${type.kind}`;
    const resolving = remembered(this.kinds, key, () => resolveKind(this.client, type));
    resolving.catch(() => this.kinds.delete(key));
    return resolving;
  }
}

function replaced({ address }: Write): Problem {
  return new Problem(
    'replaced',
    `${objectKey(address)} was replaced by a newer object of the same name, which was left alone.`,
  );
}
