# Written by `npm run test:real -- --record`. Do not edit.
matched: 57c35e7ff6b5
checkpoints:
  the quota is free:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue team:
      stopPolicy: HoldAndDrain
      Active: "False Stopped: LocalQueue is stopped"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    Job quick:
      job: suspended
      workload: in team
      QuotaReserved: "False Inadmissible: LocalQueue team is inactive"
      Admitted: False NoReservation
      Evicted: "True LocalQueueStopped: The LocalQueue is stopped"
      Requeued: False LocalQueueStopped
    Job slow:
      job: suspended
      workload: in team
      QuotaReserved: "False Inadmissible: LocalQueue team is inactive"
      Admitted: False NoReservation
      Evicted: "True LocalQueueStopped: The LocalQueue is stopped"
      Requeued: False LocalQueueStopped
  the hardware is not:
    terminating: 2
  opened:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 2 reserving, 2 admitted
      cores: 3 reserved, 3 used
    LocalQueue team:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 2 reserving, 2 admitted
      cores: 3 reserved, 3 used
    Job quick:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
      Evicted: False QuotaReserved
      Requeued: True LocalQueueRestarted
    Job slow:
      job: 2 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
      Evicted: False QuotaReserved
      Requeued: True LocalQueueRestarted
