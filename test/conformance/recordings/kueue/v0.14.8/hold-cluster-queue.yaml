# Written by `npm run test:real -- --record`. Do not edit.
matched: b926957874b7
checkpoints:
  open:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 1 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    LocalQueue team:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 1 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    Job running:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job waiting:
      job: suspended
      workload: in team
      QuotaReserved: "False Pending: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor flavor, 1 more needed"
  held:
    ClusterQueue team:
      stopPolicy: Hold
      Active: "False Stopped: Can't admit new workloads: is stopped."
      workloads: 2 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    LocalQueue team:
      stopPolicy: None
      Active: "False ClusterQueueIsInactive: Can't submit new workloads to clusterQueue"
      workloads: 2 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    Job running:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job waiting:
      job: suspended
      workload: in team
      QuotaReserved: "False Inadmissible: ClusterQueue team is inactive"
    Job meanwhile:
      job: suspended
      workload: in team
      QuotaReserved: "False Inadmissible: ClusterQueue team is inactive"
  opened:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 3 reserving, 3 admitted
      cores: 4 reserved, 4 used
    LocalQueue team:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 3 reserving, 3 admitted
      cores: 4 reserved, 4 used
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
    Job meanwhile:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
