/** Every limit on input. docs/reference/limits.md lists them for users. */
export const LIMITS = {
  reasonLength: 500,
  batchQueues: 1000,
  unfinishedStops: 1000,
  schedules: 100,
  cronLength: 200,
  windowDays: 31,
  /** Of one schedule: how many may be skipped ahead, and under way at once. */
  skippedWindows: 50,
  overlappingWindows: 10,
  /** One list of windows, shared evenly among the schedules. */
  listedWindows: 5000,
  windowPeriodDays: 366,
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
  /** A preview's plan takes 8 bytes per workload, and must fit in a request body. */
  workloadsPerAction: 100_000,
  workloadsPerSecond: 500,
  runsPerUser: 5,
  /** One search for jobs, in each cluster. */
  jobSearchRequests: 200,
  jobSearchNamespaces: 10,
  jobSearchResults: 25,
  jobSearchSeconds: 15,
  /** One question of whether jobs would fit. */
  fitManifestBytes: 128 * 1024,
  fitRequestsLength: 2000,
  fitJobs: 10,
  fitPodSets: 100,
  fitPods: 1_000_000,
  fitReplicas: 1000,
  fitQueues: 20,
  fitWaiting: 2000,
  /** How many deleted workloads a list with `past` takes, the newest first. */
  pastWorkloads: 5000,
  usageJobs: 200,
  /** The price list, and the budgets. */
  sheetBytes: 256 * 1024,
  sheetRows: 1000,
  /** The files of `sluice simulate`. */
  simulatedJobs: 500_000,
  simulatedJobsBytes: 64 * 1024 * 1024,
  simulatedQueuesBytes: 16 * 1024 * 1024,
  webhooks: 100,
  webhookFileBytes: 256 * 1024,
  quotaRows: 2000,
  /** One change of quota, or one new queue. */
  quotaChanges: 500,
  quotaQueues: 50,
  teamNamespaces: 50,
  /** The file of `sluice diff`. */
  diffManifestBytes: 768 * 1024,
  diffObjects: 1000,
  sparklinesPerRequest: 40,
  viewsPerStream: 16,
  /** At once, on one replica. Without sign-in, everyone is one user. */
  streamsPerUser: 1000,
  actionsPerUser: 100,
  /** JSON values in one body: enough for the largest batch, and a bound on the work of validation. */
  bodyValues: 20_000,
  tokenLength: 32_768,
  /** How many workloads each effect of a preview names. */
  impactSample: 100,
  /** Keeps a QueueAction, which lists these UIDs, far below etcd's 1.5 MB. */
  stoppedWorkPerAction: 10_000,
} as const;
