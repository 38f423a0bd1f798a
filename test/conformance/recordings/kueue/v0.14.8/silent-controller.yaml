# Written by `npm run test:real -- --record`. Do not edit.
matched: 6c4ff6773006
checkpoints:
  Kueue is down:
    ClusterQueue team: None
    LocalQueue team: HoldAndDrain
    Job running: started, in team
  Kueue has returned:
    ClusterQueue team: None
    LocalQueue team: HoldAndDrain
    Job running: "suspended, in team, evicted: LocalQueueStopped"
