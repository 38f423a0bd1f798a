# Written by `npm run test:real -- --record`. Do not edit.
matched: 453b3effd7ef
checkpoints:
  reserved:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 1 reserving, 0 admitted
      cores: 1 reserved, 0 used
    LocalQueue team:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 1 reserving, 0 admitted
      cores: 1 reserved, 0 used
    Job checked:
      job: suspended
      workload: in team
      admission: team
      check: Pending
      QuotaReserved: True QuotaReserved
  held:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue team:
      stopPolicy: Hold
      Active: "False Stopped: LocalQueue is stopped"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    Job checked:
      job: suspended
      workload: in team
      check: Pending
      QuotaReserved: "False Inadmissible: LocalQueue team is inactive"
  opened, and the check passed:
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
    Job checked:
      job: 1 active
      workload: in team
      admission: team
      check: Ready
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
