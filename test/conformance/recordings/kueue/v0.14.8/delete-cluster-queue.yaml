# Written by `npm run test:real -- --record`. Do not edit.
matched: 92e30c59413d
checkpoints:
  refused:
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
  deleted with work running:
    ClusterQueue team:
      finalizers:
        - kueue.x-k8s.io/resource-in-use
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 1 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    LocalQueue team:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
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
  that work has gone:
    ClusterQueue team: gone
    LocalQueue team:
      stopPolicy: None
      Active: "False ClusterQueueDoesNotExist: Can't submit new workloads to clusterQueue"
      workloads: 2 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    Job waiting:
      job: suspended
      workload: in team
      QuotaReserved: "False Inadmissible: ClusterQueue team doesn't exist"
    Job meanwhile:
      job: suspended
      workload: in team
      QuotaReserved: "False Inadmissible: ClusterQueue team doesn't exist"
