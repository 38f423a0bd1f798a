export interface Target {
  atLeast?: number;
  atMost?: number;
  unit: string;
  /** The worst run counts, and not the median. */
  worst?: boolean;
}

/** The most that each figure may be. A timing is a ratio to a baseline of the same run wherever there is one. */
export const TARGETS = {
  start: { atMost: 1.2, unit: '× bare list' },
  startAtTenth: { atMost: 1.5, unit: '× bare list' },
  firstPage: { atMost: 1, unit: 's' },
  idle: { atMost: 0.5, unit: '% of a core' },
  loneChange: { atMost: 1.2, unit: '× bare watch' },
  loneChangeToPeer: { atMost: 1 / 20, unit: '× KueueViz' },
  behindUnderLoad: { atMost: 100, unit: 'ms' },
  lostUpdates: { atMost: 0, unit: 'updates', worst: true },
  bytesPerChange: { atMost: 400, unit: 'bytes' },
  firstView: { atMost: 100, unit: 'KB' },
  memory: { atMost: 350, unit: 'MB' },
  memoryToPeer: { atMost: 1 / 4, unit: '× KueueViz' },
  soakGrowth: { atMost: 1.05, unit: '×' },
  cpuAtTenTimes: { atMost: 1.2, unit: '×' },
  memoryAtTenTimes: { atMost: 10, unit: '×' },
  requestsPerViewer: { atMost: 0, unit: 'requests', worst: true },
  reviewsPerChange: { atMost: 0, unit: 'reviews' },
  incompletePages: { atMost: 0, unit: 'tenants' },
  heartbeatEvents: { atMost: 0, unit: 'events', worst: true },
  hugeMemory: { atMost: 1200, unit: 'MB' },
  hugeLoneChange: { atMost: 2, unit: '×' },
  quotaPreview: { atMost: 300, unit: 'ms' },
  blocking: { atMost: 50, unit: 'ms' },
  holdInFlood: { atMost: 1, unit: '× (2 bare writes + 100 ms)' },
  browserTask: { atMost: 50, unit: 'ms' },
  browserNodes: { atMost: 3000, unit: 'nodes' },
  browserHeapGrowth: { atMost: 1.1, unit: '×' },
  recordingCpu: { atMost: 1.1, unit: '×' },
  recordingMemory: { atMost: 60, unit: 'MB' },
  monthReport: { atMost: 500, unit: 'ms' },
  yearReport: { atMost: 2000, unit: 'ms' },
  bytesPerJob: { atMost: 1000, unit: 'bytes' },
  kthLoss: { atMost: 0.4, unit: '× best baseline' },
  kthLossWithoutLimits: { atMost: 0.52, unit: '× best baseline' },
  heliosLoss: { atMost: 1, unit: '× best baseline' },
  coverage: { atLeast: 75, atMost: 85, unit: '% (at least 75)' },
  simulate: { atMost: 5, unit: 's' },
  simulateForecasts: { atMost: 300, unit: 's' },
  forecastPage: { atMost: 1000, unit: 'ms' },
  forecastBlocking: { atMost: 20, unit: 'ms' },
  firstLoadScript: { atMost: 200, unit: 'KB' },
  demoIdle: { atMost: 15, unit: '% of a core' },
} satisfies Record<string, Target>;
