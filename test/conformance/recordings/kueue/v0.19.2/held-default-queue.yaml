# Written by `npm run test:real -- --record`. Do not edit.
matched: 84c39052da1a
checkpoints:
  labels:
    before: default
    during: no label
  held:
    ClusterQueue default:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    LocalQueue default:
      stopPolicy: Hold
      Active: "False Stopped: LocalQueue is stopped"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    Job before:
      job: 1 active
      workload: in default
      admission: default
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job during:
      job: 1 active
      workload: none
