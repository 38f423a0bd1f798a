# Written by `npm run test:real -- --record`. Do not edit.
matched: 6e8e1442973e
checkpoints:
  both are gone:
    ClusterQueue drained: gone
    LocalQueue drained: None
    ClusterQueue cancelled: gone
    LocalQueue cancelled: None
    Job drained: "suspended, in drained, evicted: ClusterQueueStopped"
    Job cancelled: gone
