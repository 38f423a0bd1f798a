# Written by `npm run test:real -- --record`. Do not edit.
matched: f61d880f411b
checkpoints:
  the ClusterQueue is deleted:
    ClusterQueue team: gone
    LocalQueue team:
      stopPolicy: None
      Active: "False ClusterQueueDoesNotExist: Can't submit new workloads to clusterQueue"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
  both are deleted:
    ClusterQueue team: gone
    LocalQueue team: gone
