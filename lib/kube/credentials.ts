import { readFile } from 'node:fs/promises';
import type { Agent, OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import { type Clock } from '@/lib/model/common/clock';
import { KubeError, messageOf } from './errors';
import { type PluginCredential, runPlugin } from './exec-plugin';
import type { Connection } from './kubeconfig';

/** The identity that a request is sent with. Without one, it is sent as the kubeconfig's user. */
export type Identity = { token: string } | { impersonate: { user: string; groups: string[] } };

export interface Credential {
  agent: Agent;
  headers: OutgoingHttpHeaders;
  auth?: string | undefined;
  /** Tells one of the kubeconfig's credentials from the next. A user's token has none. */
  fingerprint?: string;
}

// KubeConfig rereads files on every call.
const REUSE_MS = 30_000;
const AUTH_PROVIDER_TIMEOUT_MS = 60_000;
// Under the API server's 90 s, so that we never pick a socket that it is closing.
const IDLE_SOCKET_MS = 30_000;

/** Node sends header text as latin1, so a name beyond ASCII has to go as its UTF-8 bytes. */
function asHeader(text: string): string {
  return Buffer.from(text, 'utf8').toString('latin1');
}

/** Turns a kubeconfig into connection pools and headers, and keeps them fresh. */
export class Credentials {
  private current: { value: Promise<Credential>; until: number; fingerprint?: string } | undefined;
  private fromPlugin: PluginCredential | undefined;
  private readonly pools = new Map<'own' | 'token', { certificates: string; agent: Agent }>();

  constructor(
    private readonly connection: Connection,
    private readonly clock: Clock,
  ) {}

  async for(identity: Identity | undefined): Promise<Credential> {
    const own = await this.own();
    if (!identity) return own;
    if ('token' in identity) {
      const agent = this.pools.get('token')?.agent;
      if (!agent) throw new KubeError('unreachable', 'the connection to the cluster is closed');
      return { agent, headers: { Authorization: `Bearer ${identity.token}` } };
    }
    const { user, groups } = identity.impersonate;
    // The API server would run an empty name as our own account.
    if (!user.trim()) throw new KubeError('unauthorized', 'cannot act for a user with an empty name');
    const impersonation = { 'Impersonate-User': asHeader(user), 'Impersonate-Group': groups.map(asHeader) };
    return { ...own, headers: { ...own.headers, ...impersonation } };
  }

  /** After a 401. Resolves to whether there is now another credential. Requests refused together renew it once. */
  async renew({ fingerprint }: Credential): Promise<boolean> {
    if (fingerprint === undefined) return false;
    if (this.current?.fingerprint === fingerprint) this.current = this.fromPlugin = undefined;
    return (await this.own()).fingerprint !== fingerprint;
  }

  close(): void {
    for (const { agent } of this.pools.values()) agent.destroy();
  }

  private own(): Promise<Credential> {
    if (!this.current || this.current.until <= this.clock.now()) {
      const value = this.load();
      this.current = { value, until: Infinity };
      value.then(
        ({ fingerprint }) => {
          const until = Math.min(this.clock.now() + REUSE_MS, this.fromPlugin?.expiresAt ?? Infinity);
          this.current = { value, until, fingerprint };
        },
        () => (this.current = undefined),
      );
    }
    return this.current.value;
  }

  private async load(): Promise<Credential> {
    const options: RequestOptions = {};
    const { tokenFile, exec } = this.connection;
    let token: string | undefined;
    let cancel = (): void => {};
    try {
      token = tokenFile && (await readFile(tokenFile, 'utf8'));
      if (exec) {
        if (!this.fromPlugin || this.fromPlugin.expiresAt <= this.clock.now())
          this.fromPlugin = await runPlugin(exec, this.clock);
        ({ token, clientCertificateData: options.cert, clientKeyData: options.key } = this.fromPlugin);
      }
      await new Promise<void>((resolve, reject) => {
        cancel = this.clock.after(AUTH_PROVIDER_TIMEOUT_MS, () =>
          reject(new Error("the kubeconfig's auth-provider timed out")),
        );
        this.connection.config.applyToHTTPSOptions(options).then(resolve, reject);
      });
    } catch (error) {
      const cause = messageOf(error).trim();
      throw new KubeError('unauthorized', `cannot get credentials for "${this.connection.name}": ${cause}`);
    } finally {
      cancel();
    }
    const headers = { ...(options.headers as OutgoingHttpHeaders) };
    if (token) headers.Authorization = `Bearer ${token}`;
    // Token files usually end in a newline, which no header may hold.
    if (typeof headers.Authorization === 'string') headers.Authorization = headers.Authorization.trim();
    if (headers['Impersonate-User']) headers['Impersonate-Group'] = this.connection.impersonatedGroups;
    // A client certificate would win over a user's token, so tokens get a pool without one.
    this.pool('token', { ...options, cert: undefined, key: undefined });
    const fingerprint = `${String(headers.Authorization)} ${String(options.cert)}`;
    return { agent: this.pool('own', options), headers, auth: options.auth ?? undefined, fingerprint };
  }

  private pool(
    name: 'own' | 'token',
    { ca, cert, key, rejectUnauthorized, servername }: RequestOptions,
  ): Agent {
    const certificates = `${String(ca)}${String(cert)}`;
    const existing = this.pools.get(name);
    if (existing?.certificates === certificates) return existing.agent;
    // KubeConfig knows which agent a `proxy-url` needs, but offers no public way to ask for keep-alive.
    const { config } = this.connection;
    const factory = config as unknown as { createAgent(cluster: unknown, options: object): Agent };
    const tls = { ca, cert, key, servername, ...(rejectUnauthorized === false && { rejectUnauthorized }) };
    const agent = factory.createAgent(config.getCurrentCluster(), {
      ...tls,
      // For kubectl, any certificate of the authority ends a chain. OpenSSL would go on to a self-signed root.
      allowPartialTrustChain: Boolean(ca),
      keepAlive: true,
      timeout: IDLE_SOCKET_MS,
    });
    this.pools.set(name, { certificates, agent });
    return agent;
  }
}
