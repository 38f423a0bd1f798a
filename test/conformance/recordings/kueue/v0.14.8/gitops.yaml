# Written by `npm run test:real -- --record`. Do not edit.
matched: e71284311bd2
checkpoints:
  synced without stopPolicy:
    ClusterQueue team: None
    LocalQueue team: Hold
    Job waiting: suspended, in team
  synced with stopPolicy:
    ClusterQueue team: None
    LocalQueue team: None
    Job waiting: started, in team
  closed, then synced:
    ClusterQueue team: None
    LocalQueue team: None, sluice.dev/closed
    Job waiting: started, in team
