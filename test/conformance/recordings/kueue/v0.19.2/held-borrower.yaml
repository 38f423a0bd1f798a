# Written by `npm run test:real -- --record`. Do not edit.
matched: 6adb7f8aa6e1
checkpoints:
  the lender is held:
    ClusterQueue lender:
      stopPolicy: Hold
      Active: "False Stopped: Can't admit new workloads: is stopped."
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue lender:
      stopPolicy: None
      Active: "False ClusterQueueIsInactive: Can't submit new workloads to clusterQueue"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    ClusterQueue borrower:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 3 (2 borrowed) reserved, 3 (2 borrowed) used
    LocalQueue borrower:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 3 reserved, 3 used
    Job borrowing:
      job: 1 active
      workload: in borrower
      admission: borrower
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
  the borrower is held:
    ClusterQueue lender:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 1 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue lender:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 1 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    ClusterQueue borrower:
      stopPolicy: Hold
      Active: "False Stopped: Can't admit new workloads: is stopped."
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 3 (2 borrowed) reserved, 3 (2 borrowed) used
    LocalQueue borrower:
      stopPolicy: None
      Active: "False ClusterQueueIsInactive: Can't submit new workloads to clusterQueue"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 3 reserved, 3 used
    Job borrowing:
      job: 1 active
      workload: in borrower
      admission: borrower
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job entitled:
      job: suspended
      workload: in lender
      QuotaReserved: "False Pending: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor flavor, 2 more needed"
  both are open:
    ClusterQueue lender:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 2 reserved, 2 used
    LocalQueue lender:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 2 reserved, 2 used
    ClusterQueue borrower:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 1 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue borrower:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 1 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    Job borrowing:
      job: suspended
      workload: in borrower
      QuotaReserved: "False Pending: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor flavor, 2 more needed"
      Admitted: False NoReservation
      Evicted: True Preempted
      Preempted: True InCohortReclamation
      Requeued: True Preempted
    Job entitled:
      job: 1 active
      workload: in lender
      admission: lender
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
