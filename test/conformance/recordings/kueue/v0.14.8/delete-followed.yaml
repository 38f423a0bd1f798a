# Written by `npm run test:real -- --record`. Do not edit.
matched: 0ed7bf494d07
checkpoints:
  deleted:
    ClusterQueue team: None, kept by example.com/billing and kueue.x-k8s.io/resource-in-use
    LocalQueue team: None
    Job first: gone
    Job second: started, in team
  drained:
    ClusterQueue team: HoldAndDrain, kept by example.com/billing
    LocalQueue team: None
    Job first: gone
    Job second: "suspended, in team, evicted: ClusterQueueStopped"
