import { randomBytes } from 'node:crypto';
import type { Cluster } from '@/lib/cluster/cluster';
import { toProblem } from '@/lib/kube/problem';
import { HOUR_MS } from '@/lib/model/common/clock';
import { Problem } from '@/lib/model/common/problem';
import { PrincipalResolver } from '../principal-resolver';
import { focusOf } from '../rbac/focus';
import type { AuthSettings } from '../settings';
import { type Principal, SignedInViewer } from '../signed-in';
import type { Viewer } from '../viewer';
import { OidcSignIn } from './oidc-sign-in';
import { type Person, refuseSystemNames } from './person';
import { personFromProxy } from './proxy';
import { Refreshes } from './refreshes';
import type { Exchange } from './sealed-cookie';
import { Sessions } from './sessions';
import { SignOuts } from './sign-outs';
import type { Site } from './site';
import { bearerToken, hasExpired, pastedToken } from './token';

export interface AuthenticatorOptions {
  settings: AuthSettings;
  /** The first cluster stores the list of sign-outs, in `leaseNamespace`. */
  clusters: readonly [Cluster, ...Cluster[]];
  leaseNamespace: string;
  site: Site;
}

type Claims = [Cluster, Principal | Promise<Principal>][];

// Only the proxy knows when its session ends, so a stream must reconnect through it this often.
const PROXY_RECHECK_MS = 40_000;

/** Identifies the user behind a request, in every --auth mode except `local`. */
export class Authenticator {
  readonly oidc: OidcSignIn | undefined;
  private readonly settings: AuthSettings;
  private readonly resolvers: PrincipalResolver[];
  private readonly sessions: Sessions;
  private readonly arrivals = new WeakMap<Request, number>();

  constructor(private readonly options: AuthenticatorOptions) {
    const { settings, clusters, leaseNamespace, site } = options;
    const { readOnly, reviewsPerSecond, hideSharedQueues, previousSessionSecret } = settings;
    const [home] = clusters;
    this.settings = settings;
    this.resolvers = clusters.map(
      (cluster) =>
        new PrincipalResolver(cluster, { readOnly, reviewsPerSecond, discloses: !hideSharedQueues }),
    );
    if (!settings.sessionSecret && settings.auth !== 'proxy')
      home.logger.warn({}, 'there is no SLUICE_SESSION_SECRET, so sessions hold only in this process');
    const secrets = [
      settings.sessionSecret ?? randomBytes(32).toString('hex'),
      ...(previousSessionSecret ? [previousSessionSecret] : []),
    ];
    const { clock } = home;
    const signOuts = new SignOuts(home, leaseNamespace);
    this.sessions = new Sessions({
      secrets,
      place: site,
      signOuts,
      clock,
      lifeMs: settings.sessionHours * HOUR_MS,
    });
    this.oidc =
      settings.auth === 'oidc'
        ? new OidcSignIn({
            settings,
            secrets,
            site,
            clock,
            logger: home.logger,
            sessions: this.sessions,
            refreshes: new Refreshes(home, leaseNamespace),
            admit: (proof) => this.admit(this.claimsOf(proof)),
          })
        : undefined;
  }

  /** Behind a proxy, only the proxy can end the session. */
  get canSignOut(): boolean {
    return this.settings.auth !== 'proxy' || this.settings.signOutUrl !== undefined;
  }

  /** Throws a Problem when the request carries no valid identity. */
  async authenticate(exchange: Exchange): Promise<Viewer> {
    const principals = await this.admit(await this.claimsIn(exchange));
    return new SignedInViewer(principals, focusOf(new URL(exchange.request.url)));
  }

  /** Whether the request has no credentials. Asks no cluster, so that an outage does not delay pages. */
  async isSignedOut(request: Request): Promise<boolean> {
    return this.settings.auth !== 'proxy' && !bearerToken(request) && !(await this.sessions.of(request));
  }

  /** Why this browser's session no longer works. Undefined when it does, or there was none. */
  async whySessionEnded(exchange: Exchange): Promise<string | undefined> {
    if (this.settings.auth === 'proxy') return undefined;
    const session = await this.sessions.of(exchange.request);
    if (!session) return this.sessions.whyEnded(exchange.request);
    const outcome = await this.authenticate(exchange).catch(toProblem);
    if (!(outcome instanceof Problem) || outcome.code !== 'unauthenticated') return undefined;
    if (this.oidc) return outcome.message;
    const now = this.options.clusters[0].clock.now();
    return session.tokens?.every(([, token]) => hasExpired(token, now))
      ? 'Your token has expired.'
      : 'The cluster no longer accepts your token. It may have expired or been revoked.';
  }

  /** Adds the token to the browser's session, beside those for other clusters. */
  async signInWithToken(
    exchange: Exchange,
    pasted: string,
    clusterName: string | undefined,
  ): Promise<string> {
    this.options.site.refusePlainText(exchange.request);
    const resolver = this.resolverFor(clusterName);
    const token = pastedToken(pasted);
    const { subject } = await resolver.byToken(token);
    const session = (await this.sessions.of(exchange.request)) ?? this.sessions.begin();
    const tokens = new Map(session.tokens).set(resolver.cluster.name, token);
    await this.sessions.save(exchange, { ...session, tokens: [...tokens] });
    return subject.user;
  }

  /** Resolves to where the browser should go to end its session elsewhere, too. */
  async signOut(exchange: Exchange): Promise<string | undefined> {
    const session = await this.sessions.end(exchange);
    if (session) await this.oidc?.revoke(session);
    return this.settings.signOutUrl;
  }

  private async claimsIn(exchange: Exchange): Promise<Claims> {
    const { request } = exchange;
    const person = this.settings.auth === 'proxy' ? this.vouchedFor(request) : undefined;
    if (person) return this.claimsOf({ person });
    const token = bearerToken(request);
    if (token) {
      const named = request.headers.get('x-sluice-cluster');
      const resolver = this.resolverFor(named ?? new URL(request.url).searchParams.get('cluster'));
      return [[resolver.cluster, resolver.byToken(token)]];
    }
    const session = await this.sessions.of(request);
    if (session && this.oidc) return this.claimsOf(await this.oidc.proofOf(session, exchange));
    const tokens = new Map(this.settings.auth === 'token' ? session?.tokens : []);
    return this.resolvers.flatMap((resolver): Claims => {
      const own = tokens.get(resolver.cluster.name);
      return own ? [[resolver.cluster, resolver.byToken(own)]] : [];
    });
  }

  private vouchedFor(request: Request): Person | undefined {
    const now = this.options.clusters[0].clock.now();
    const arrivedAt = this.arrivals.get(request) ?? now;
    this.arrivals.set(request, arrivedAt);
    return now - arrivedAt < PROXY_RECHECK_MS ? personFromProxy(request, this.settings) : undefined;
  }

  /** An identity from a provider or a proxy is valid only in the clusters of --identity-cluster. */
  private claimsOf(proof: { person: Person } | { idToken: string }): Claims {
    const { identityCluster, impersonate } = this.settings;
    const byIdToken = async (resolver: PrincipalResolver, token: string): Promise<Principal> => {
      const principal = await resolver.byToken(token);
      const { user, groups } = principal.subject;
      refuseSystemNames([user, ...groups.filter((group) => group !== 'system:authenticated')]);
      return principal;
    };
    return this.resolvers
      .filter(({ cluster }) => identityCluster.length === 0 || identityCluster.includes(cluster.name))
      .map((resolver) => [
        resolver.cluster,
        'person' in proof ? resolver.byName(proof.person, impersonate) : byIdToken(resolver, proof.idToken),
      ]);
  }

  /** If one cluster is down or rejects the user, the others can still be seen. */
  private async admit(claims: Claims): Promise<Map<Cluster, Principal | Problem>> {
    const settled = await Promise.all(
      claims.map(
        async ([cluster, principal]) => [cluster, await Promise.resolve(principal).catch(toProblem)] as const,
      ),
    );
    const problems = settled.flatMap(([, outcome]) => (outcome instanceof Problem ? [outcome] : []));
    if (problems.length < settled.length) return new Map(settled);
    // An outage must not look like a sign-out.
    throw (
      problems.find(({ code }) => code !== 'unauthenticated') ??
      problems[0] ??
      new Problem('unauthenticated', 'Sign in, or send a Kubernetes token as "Authorization: Bearer TOKEN".')
    );
  }

  /** A token is sent only to its own cluster, so with several clusters the request must name it. */
  private resolverFor(name: string | null | undefined): PrincipalResolver {
    const [resolver, ...others] = this.resolvers.filter(({ cluster }) => !name || cluster.name === name);
    if (!resolver) throw new Problem('notFound', 'Sluice shows no cluster of that name.');
    if (others.length === 0) return resolver;
    throw new Problem(
      'ambiguousCluster',
      'A token is valid in one cluster, and Sluice shows several. Name the cluster with ?cluster= or the X-Sluice-Cluster header.',
    );
  }
}
