# Written by `npm run test:real -- --record`. Do not edit.
matched: 63a430c2fd86
checkpoints:
  missing:
    ClusterQueue team:
      stopPolicy: None
      Active: "False FlavorNotFound: Can't admit new workloads: references missing ResourceFlavor(s): late."
      workloads: 1 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue team:
      stopPolicy: None
      Active: "False ClusterQueueIsInactive: Can't submit new workloads to clusterQueue"
      workloads: 1 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    Job waiting:
      job: suspended
      workload: in team
      QuotaReserved: "False Inadmissible: ClusterQueue team is inactive"
  made:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    LocalQueue team:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    Job waiting:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
