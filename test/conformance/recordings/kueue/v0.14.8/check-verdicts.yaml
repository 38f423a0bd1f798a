# Written by `npm run test:real -- --record`. Do not edit.
matched: 1d118cd8693f
checkpoints:
  answered:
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
    Job retried:
      job: suspended
      workload: in team
      admission: team
      check: Pending
      QuotaReserved: True QuotaReserved
      Evicted: False QuotaReserved
      Requeued: True BackoffFinished
    Job rejected:
      job: suspended
      workload: in team, deactivated
      check: Pending
      QuotaReserved: "False Pending: The workload is deactivated due to Admission check(s): check, were rejected"
      Evicted: "True DeactivatedDueToAdmissionCheck: The workload is deactivated due to Admission check(s): check, were rejected"
      Requeued: False DeactivatedDueToAdmissionCheck
