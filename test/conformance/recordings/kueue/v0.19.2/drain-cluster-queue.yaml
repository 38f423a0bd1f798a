# Written by `npm run test:real -- --record`. Do not edit.
matched: 91d03839fa22
checkpoints:
  the quota is free:
    ClusterQueue team:
      stopPolicy: HoldAndDrain
      Active: "False Stopped: Can't admit new workloads: is stopped."
      workloads: 2 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue team:
      stopPolicy: None
      Active: "False ClusterQueueIsInactive: Can't submit new workloads to clusterQueue"
      workloads: 2 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    Job quick:
      job: suspended
      workload: in team
      QuotaReserved: "False Inadmissible: ClusterQueue team is inactive"
      Admitted: False NoReservation
      Evicted: "True ClusterQueueStopped: The ClusterQueue is stopped"
      Requeued: False ClusterQueueStopped
    Job slow:
      job: suspended
      workload: in team
      QuotaReserved: "False Inadmissible: ClusterQueue team is inactive"
      Admitted: False NoReservation
      Evicted: "True ClusterQueueStopped: The ClusterQueue is stopped"
      Requeued: False ClusterQueueStopped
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
      Requeued: True ClusterQueueRestarted
    Job slow:
      job: 2 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
      Evicted: False QuotaReserved
      Requeued: True ClusterQueueRestarted
