/** Every limit on input. docs/reference/limits.md lists them for users. */
export const LIMITS = {
  reasonLength: 500,
  batchQueues: 1000,
  unfinishedStops: 1000,
  /** Keeps a stop's result per queue below etcd's 1.5 MB. */
  queuesPerSelector: 3000,
  waitSeconds: 600,
  bodyBytes: 1024 * 1024,
  bodyDepth: 16,
  pageSize: 1000,
  searchLength: 200,
  filterValues: 100,
  logLines: 10_000,
  logBytes: 2 * 1024 * 1024,
  namedWorkloads: 10_000,
  /** The plan of a preview names each in 8 bytes, and must fit in a body. */
  workloadsPerAction: 100_000,
  workloadsPerSecond: 500,
  runsPerUser: 5,
  /** One search for jobs, in each cluster. */
  jobSearchRequests: 200,
  jobSearchNamespaces: 10,
  jobSearchResults: 25,
  jobSearchSeconds: 15,
  quotaRows: 2000,
  sparklinesPerRequest: 40,
  viewsPerStream: 16,
  /** At once, on one replica. Without sign-in, everyone is one user. */
  streamsPerUser: 1000,
  actionsPerUser: 100,
  /** Values in one body: room for the largest batch, and little for the validator to complain of. */
  bodyValues: 20_000,
  tokenLength: 32_768,
  /** How many workloads each effect of a preview names. */
  impactSample: 100,
  /** What one record can remember and stay far below etcd's 1.5 MB. */
  stoppedWorkPerAction: 10_000,
} as const;
