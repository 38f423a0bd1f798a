import type { Authenticator } from '@/lib/auth/sign-in/authenticator';
import type { Exchange } from '@/lib/auth/sign-in/sealed-cookie';
import type { Viewer } from '@/lib/auth/viewer';
import type { Cluster } from '@/lib/cluster/cluster';
import type { BudgetWatch } from '@/lib/ledger/budgets/watch';
import type { Ledger } from '@/lib/ledger/ledger';
import type { Clock } from '@/lib/model/common/clock';
import type { Logger } from '@/lib/model/common/logger';
import type { Engine } from '@/lib/operations/engine';
import type { Broadcaster } from '@/lib/views/live/broadcaster';
import type { Notifier } from '@/lib/webhooks/notifier';
import type { UserLimits } from './user-limits';

/** What the routes work with. There is one per process. */
export interface Runtime {
  clusters: readonly Cluster[];
  engine: Engine;
  ledger: Ledger;
  budgets: BudgetWatch;
  /** One for each cluster, if there are webhooks. */
  notifiers: readonly Notifier[];
  broadcaster: Broadcaster;
  userLimits: UserLimits;
  clock: Clock;
  logger: Logger;
  auth: string;
  readOnly: boolean;
  demo: boolean;
  /** The path of the public URL. Routes see requests without it. */
  prefix: string;
  /** Aborts when the server begins to shut down. */
  closing: AbortSignal;
  /** Undefined without sign-in. */
  authenticator: Authenticator | undefined;
  /** Throws a Problem when the request carries no valid identity. It may put a renewed session on the response. */
  authenticate(exchange: Exchange): Promise<Viewer>;
}
