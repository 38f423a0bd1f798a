import type { Engine } from '@/lib/operations/engine';
import type { Gate } from '@/lib/auth/gate';
import type { Exchange } from '@/lib/auth/sealed-cookie';
import type { Viewer } from '@/lib/auth/viewer';
import type { Cluster } from '@/lib/cluster/cluster';
import type { Clock } from '@/lib/model/clock';
import type { Logger } from '@/lib/model/logger';
import type { Hub } from '@/lib/views/hub';
import type { UserLimits } from './user-limits';

/** What the routes work with. There is one per process. */
export interface Runtime {
  clusters: readonly Cluster[];
  engine: Engine;
  hub: Hub;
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
  gate: Gate | undefined;
  /** Throws a Problem when the request carries no valid identity. It may put a renewed session on the response. */
  authenticate(exchange: Exchange): Promise<Viewer>;
}
