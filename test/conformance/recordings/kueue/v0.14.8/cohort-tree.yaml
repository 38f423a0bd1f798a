# Written by `npm run test:real -- --record`. Do not edit.
matched: 9e88bbef9fa4
checkpoints:
  borrowing across the tree:
    ClusterQueue borrower:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 2 pending, 1 reserving, 1 admitted
      cores: 4 (2 borrowed) reserved, 4 (2 borrowed) used
    LocalQueue borrower:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 2 pending, 1 reserving, 1 admitted
      cores: 4 reserved, 4 used
    ClusterQueue lender:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue lender:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    ClusterQueue modest:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    LocalQueue modest:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 0 reserving, 0 admitted
      cores: 0 reserved, 0 used
    Job borrows:
      job: 1 active
      workload: in borrower
      admission: borrower
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job one-over:
      job: suspended
      workload: in borrower
      QuotaReserved: "False Pending: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor flavor, 1 more needed"
    Job too-large:
      job: suspended
      workload: in borrower
      QuotaReserved: "False Pending: couldn't assign flavors to pod set main: insufficient quota for cpu in flavor flavor, previously considered podsets requests (0) + current podset request (6) > maximum capacity (5)"
