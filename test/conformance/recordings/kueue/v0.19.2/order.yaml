# Written by `npm run test:real -- --record`. Do not edit.
matched: 368ce740d63b
checkpoints:
  the large job does not fit:
    ClusterQueue lenient:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 2 reserving, 2 admitted
      cores: 2 reserved, 2 used
    LocalQueue lenient:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 2 reserving, 2 admitted
      cores: 2 reserved, 2 used
    Job strict-running:
      job: 1 active
      workload: in strict
      admission: strict
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job strict-large:
      job: suspended
      workload: in strict
      QuotaReserved: "False Pending: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor flavor, 1 more needed"
    Job strict-small:
      job: suspended
      workload: in strict
    Job lenient-running:
      job: 1 active
      workload: in lenient
      admission: lenient
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job lenient-small:
      job: 1 active
      workload: in lenient
      admission: lenient
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
  there is room for either:
    ClusterQueue lenient:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 2 reserving, 2 admitted
      cores: 2 reserved, 2 used
    LocalQueue lenient:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 2 reserving, 2 admitted
      cores: 2 reserved, 2 used
    Job strict-large:
      job: 1 active
      workload: in strict
      admission: strict
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job strict-small:
      job: suspended
      workload: in strict
      QuotaReserved: "False Pending: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor flavor, 1 more needed"
    Job lenient-running:
      job: 1 active
      workload: in lenient
      admission: lenient
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job lenient-small:
      job: 1 active
      workload: in lenient
      admission: lenient
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
