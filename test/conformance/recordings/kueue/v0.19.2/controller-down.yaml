# Written by `npm run test:real -- --record`. Do not edit.
matched: d2dd5475c260
checkpoints:
  returned:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    LocalQueue team:
      stopPolicy: Hold
      Active: "False Stopped: LocalQueue is stopped"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    Job running:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
