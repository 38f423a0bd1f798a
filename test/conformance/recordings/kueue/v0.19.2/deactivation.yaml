# Written by `npm run test:real -- --record`. Do not edit.
matched: 73ebda6a6ded
checkpoints:
  deactivated:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue team:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    Job paused:
      job: suspended
      workload: in team, deactivated
      QuotaReserved: "False Pending: The workload is deactivated"
      Admitted: False NoReservation
      Evicted: "True Deactivated: The workload is deactivated"
      Requeued: False Deactivated
  reactivated:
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
    Job paused:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
      Evicted: False QuotaReserved
      Requeued: True Reactivated
