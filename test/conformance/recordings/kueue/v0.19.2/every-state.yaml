# Written by `npm run test:real -- --record`. Do not edit.
matched: efbb972fe32d
checkpoints:
  settled:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 1 pending, 2 reserving, 2 admitted
      cores: 2 reserved, 2 used
    LocalQueue team:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 1 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    ClusterQueue checked:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 1 reserving, 0 admitted
      cores: 1 reserved, 0 used
    LocalQueue checked:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 1 reserving, 0 admitted
      cores: 1 reserved, 0 used
    LocalQueue drained:
      stopPolicy: HoldAndDrain
      Active: "False Stopped: LocalQueue is stopped"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue gone: gone
    Job succeeded:
      job: 0 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
      Finished: True Succeeded
    Job evicted:
      job: suspended
      workload: in drained
      QuotaReserved: "False Inadmissible: LocalQueue drained is inactive"
      Admitted: False NoReservation
      Evicted: "True LocalQueueStopped: The LocalQueue is stopped"
      Requeued: False LocalQueueStopped
    Job deactivated:
      job: suspended
      workload: in team, deactivated
      QuotaReserved: "False Pending: The workload is deactivated"
      Admitted: False NoReservation
      Evicted: "True Deactivated: The workload is deactivated"
      Requeued: False Deactivated
    Job orphaned:
      job: 1 active
      workload: in gone
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job admitted:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job pending:
      job: suspended
      workload: in team
      QuotaReserved: "False Pending: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor flavor, 1 more needed"
    Job reserved:
      job: suspended
      workload: in checked
      admission: checked
      check: Pending
      QuotaReserved: True QuotaReserved
