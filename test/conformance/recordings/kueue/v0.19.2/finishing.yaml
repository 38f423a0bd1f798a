# Written by `npm run test:real -- --record`. Do not edit.
matched: 3346659af431
checkpoints:
  both have ended:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 1 pending, 1 reserving, 1 admitted
      cores: 2 reserved, 2 used
    LocalQueue team:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 1 pending, 1 reserving, 1 admitted
      cores: 2 reserved, 2 used
    Job good:
      job: 0 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
      Finished: True Succeeded
    Job bad:
      job: 0 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
      Finished: True Failed
    Job next:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job too-large:
      job: suspended
      workload: in team
      QuotaReserved: "False Pending: couldn't assign flavors to pod set main: insufficient quota for cpu in flavor flavor, previously considered podsets requests (0) + current podset request (3) > maximum capacity (2)"
