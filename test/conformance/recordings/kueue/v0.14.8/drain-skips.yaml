# Written by `npm run test:real -- --record`. Do not edit.
matched: 2793b26353c7
checkpoints:
  the ClusterQueue is drained:
    ClusterQueue team:
      stopPolicy: HoldAndDrain
      Active: "False Stopped: Can't admit new workloads: is stopped."
      workloads: 1 pending, 2 reserving, 2 admitted
      cores: 2 reserved, 2 used
    LocalQueue team:
      stopPolicy: None
      Active: "False ClusterQueueIsInactive: Can't submit new workloads to clusterQueue"
      workloads: 1 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue held:
      stopPolicy: Hold
      Active: "False Stopped: LocalQueue is stopped"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    LocalQueue gone: gone
    Job in-team:
      job: suspended
      workload: in team
      QuotaReserved: "False Inadmissible: ClusterQueue team is inactive"
      Admitted: False NoReservation
      Evicted: "True ClusterQueueStopped: The ClusterQueue is stopped"
      Requeued: False ClusterQueueStopped
    Job in-held:
      job: 1 active
      workload: in held
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job in-gone:
      job: 1 active
      workload: in gone
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
  the held LocalQueue is drained too:
    ClusterQueue team:
      stopPolicy: HoldAndDrain
      Active: "False Stopped: Can't admit new workloads: is stopped."
      workloads: 1 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue team:
      stopPolicy: None
      Active: "False ClusterQueueIsInactive: Can't submit new workloads to clusterQueue"
      workloads: 1 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue held:
      stopPolicy: HoldAndDrain
      Active: "False Stopped: LocalQueue is stopped"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue gone: gone
    Job in-team:
      job: suspended
      workload: in team
      QuotaReserved: "False Inadmissible: ClusterQueue team is inactive"
      Admitted: False NoReservation
      Evicted: "True ClusterQueueStopped: The ClusterQueue is stopped"
      Requeued: False ClusterQueueStopped
    Job in-held:
      job: suspended
      workload: in held
      QuotaReserved: "False Inadmissible: LocalQueue held is inactive"
      Admitted: False NoReservation
      Evicted: "True LocalQueueStopped: The LocalQueue is stopped"
      Requeued: False LocalQueueStopped
