import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { type Clock, DAY_MS, HOUR_MS } from '@/lib/model/common/clock';
import { plural } from '@/lib/model/common/words';
import { providerGrantSchema } from './oidc';
import { type CookiePlace, type Exchange, SealedCookie } from './sealed-cookie';
import type { SignOuts } from './sign-outs';

// The cookie outlasts its session, so that the sign-in page can say what has happened.
const REMEMBERED_MS = DAY_MS;

const sessionSchema = z.object({
  id: z.string(),
  endsAt: z.number(),
  /** Each with the name of the cluster that accepted it. */
  tokens: z.array(z.tuple([z.string(), z.string()])).optional(),
  provider: providerGrantSchema.optional(),
});
export type StoredSession = z.infer<typeof sessionSchema>;

export interface SessionOptions {
  secrets: string[];
  place: CookiePlace;
  lifeMs: number;
  signOuts: SignOuts;
  clock: Clock;
}

/** A session is stored in the browser's cookies, so that any replica can serve it. */
export class Sessions {
  private readonly cookie: SealedCookie<StoredSession>;

  constructor(private readonly options: SessionOptions) {
    this.cookie = new SealedCookie('sluice-session', sessionSchema, options.secrets, options.place);
  }

  /** Undefined when there is none, or it has ended. */
  async of(request: Request): Promise<StoredSession | undefined> {
    const { clock, signOuts } = this.options;
    const session = await this.cookie.read(request);
    return session && session.endsAt > clock.now() && !(await signOuts.has(session.id)) ? session : undefined;
  }

  /** Why the request's cookie holds no session. Undefined when it does, or there is no cookie. */
  async whyEnded(request: Request): Promise<string | undefined> {
    const { clock, signOuts, lifeMs } = this.options;
    if (!this.cookie.isIn(request)) return undefined;
    const session = await this.cookie.read(request);
    if (!session)
      return 'Sluice cannot read it any more, most likely because its session secret has changed.';
    if (session.endsAt <= clock.now()) return `A session lasts at most ${plural(lifeMs / HOUR_MS, 'hour')}.`;
    return (await signOuts.has(session.id)) ? 'You signed out.' : undefined;
  }

  begin(): StoredSession {
    const { clock, lifeMs } = this.options;
    return { id: randomBytes(10).toString('hex'), endsAt: clock.now() + lifeMs };
  }

  save(exchange: Exchange, session: StoredSession): Promise<void> {
    return this.cookie.write(exchange, session, session.endsAt + REMEMBERED_MS - this.options.clock.now());
  }

  /** Resolves to the session that it ended, if there was one. */
  async end(exchange: Exchange): Promise<StoredSession | undefined> {
    const session = await this.of(exchange.request);
    this.cookie.clear(exchange);
    if (session) await this.options.signOuts.add(session.id, session.endsAt);
    return session;
  }
}
