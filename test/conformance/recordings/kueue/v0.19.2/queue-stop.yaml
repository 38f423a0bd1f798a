# Written by `npm run test:real -- --record`. Do not edit.
matched: 5cce1a5f9f68
checkpoints:
  held:
    ClusterQueue team: Hold
    LocalQueue team: None
    Job early: started, in team
    Job late: suspended, in team
    stop: Active; Ready True InEffect
  drained:
    ClusterQueue team: HoldAndDrain
    LocalQueue team: None
    Job early: "suspended, in team, evicted: ClusterQueueStopped"
    Job late: suspended, in team
    stop: Active; Ready True InEffect
    pods: 0
  restored:
    ClusterQueue team: None
    LocalQueue team: None
    Job early: started, in team
    Job late: started, in team
    stop: Ended; Ready False Ended
  one job is left:
    ClusterQueue team: None, sluice.dev/closed
    LocalQueue team: None, sluice.dev/cluster-queue-closed
    Job early: gone
    Job late: started, in team
    stop: Active; Ready True InEffect
  deleted:
    queue: gone
    stop: Ended; Ready True Deleted
