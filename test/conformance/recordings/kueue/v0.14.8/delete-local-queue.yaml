# Written by `npm run test:real -- --record`. Do not edit.
matched: 6ebcd1910168
checkpoints:
  deleted:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    LocalQueue team: gone
    Job running:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job waiting:
      job: suspended
      workload: in team
      QuotaReserved: "False Inadmissible: LocalQueue team doesn't exist"
  made again:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 2 reserving, 2 admitted
      cores: 2 reserved, 2 used
    LocalQueue team:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 2 reserving, 2 admitted
      cores: 2 reserved, 2 used
    Job running:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job waiting:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
