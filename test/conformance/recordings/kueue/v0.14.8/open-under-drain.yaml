# Written by `npm run test:real -- --record`. Do not edit.
matched: 7880589f1aff
checkpoints:
  held:
    ClusterQueue team: HoldAndDrain
    LocalQueue team: Hold
    Job shielded: started, in team
  opened:
    ClusterQueue team: HoldAndDrain
    LocalQueue team: None
    Job shielded: "suspended, in team, evicted: ClusterQueueStopped"
