import type { KubeClient } from '@/lib/kube/client';
import { isKubeError, unless } from '@/lib/kube/errors';
import { type KubeObject, LEASES } from '@/lib/kube/types';

export const LEASE_NAME = 'sluice-controller';

// The figures that Kubernetes' own controllers use: a holder stops acting well before another may start.
const DURATION_SECONDS = 15;
const ACTS_FOR_MS = 10_000;
export const RENEW_MS = 3_000;

type LeaseObject = KubeObject<{ holderIdentity?: string; leaseDurationSeconds?: number }>;

/** Leader election: picks the one replica that acts. */
export class Lease {
  private heldUntil = 0;
  private last: LeaseObject | undefined;
  private lastChangedAt = 0;

  constructor(
    private readonly client: KubeClient,
    private readonly namespace: string,
    private readonly identity: string,
    /** Written with each renewal, for the other replicas to read. */
    private readonly ownAnnotations: () => Record<string, string> | undefined = () => undefined,
  ) {}

  get held(): boolean {
    return this.client.clock.now() < this.heldUntil;
  }

  get annotations(): Record<string, string> {
    return this.last?.metadata.annotations ?? {};
  }

  /** Takes or renews it if it can. Throws when the cluster cannot be asked. */
  async renew(): Promise<void> {
    const now = this.client.clock.now();
    const address = { namespace: this.namespace, name: LEASE_NAME };
    // The holder need not read it first: its write fails if anyone else has changed it.
    if (this.held && this.last && (await this.extend(this.last, now))) return;
    const current = await unless(this.client.get<LeaseObject>(LEASES, address), 'notFound');
    // Expiry goes by how long we have seen it unchanged, so that the replicas' clocks need not agree.
    if (current?.metadata.resourceVersion !== this.last?.metadata.resourceVersion) this.lastChangedAt = now;
    this.last = current;
    const { holderIdentity, leaseDurationSeconds = DURATION_SECONDS } = current?.spec ?? {};
    if (
      holderIdentity &&
      holderIdentity !== this.identity &&
      now - this.lastChangedAt < leaseDurationSeconds * 1000
    ) {
      this.heldUntil = 0;
      return;
    }
    if (!(await this.extend(current, now))) this.heldUntil = 0;
  }

  /** Lets the next replica take over at once. */
  async release(): Promise<void> {
    if (!this.held || !this.last) return;
    this.heldUntil = 0;
    await this.write(this.last, { holderIdentity: null });
  }

  /** Resolves to false if the Lease is no longer as `current` has it. */
  private async extend(current: LeaseObject | undefined, now: number): Promise<boolean> {
    const spec = {
      holderIdentity: this.identity,
      leaseDurationSeconds: DURATION_SECONDS,
      renewTime: new Date(now).toISOString().replace('Z', '000Z'),
    };
    try {
      this.last = current
        ? await this.write(current, spec)
        : await this.client.create<LeaseObject>(LEASES, {
            apiVersion: 'coordination.k8s.io/v1',
            kind: 'Lease',
            metadata: { namespace: this.namespace, name: LEASE_NAME },
            spec,
          });
      this.heldUntil = now + ACTS_FOR_MS;
      return true;
    } catch (error) {
      if (isKubeError(error, 'conflict') || (current && isKubeError(error, 'notFound'))) return false;
      throw error;
    }
  }

  private write({ metadata }: LeaseObject, spec: object): Promise<LeaseObject> {
    return this.client.patch(LEASES, metadata, {
      metadata: { resourceVersion: metadata.resourceVersion, annotations: this.ownAnnotations() },
      spec,
    });
  }
}
