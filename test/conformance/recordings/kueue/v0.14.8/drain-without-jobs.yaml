# Written by `npm run test:real -- --record`. Do not edit.
matched: ad7c39e43249
checkpoints:
  draining:
    ClusterQueue team: None
    LocalQueue team: HoldAndDrain
    Job job: "suspended, in team, evicted: LocalQueueStopped"
    Pod plain: gone
    Workload bare:
      - Evicted
      - QuotaReserved
  opened:
    ClusterQueue team: None
    LocalQueue team: None
    Job job: started, in team
    Pod plain: gone
