# Written by `npm run test:real -- --record`. Do not edit.
matched: 4207fba87a24
checkpoints:
  raise:
    started:
      - fits
    stopped: []
  cut:
    started: []
    stopped: []
  undo:
    started: []
    stopped: []
  timed:
    started:
      - large
    stopped: []
  put back:
    ClusterQueue team:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 3 reserving, 3 admitted
      cores: 7 reserved, 7 used
    LocalQueue team:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 3 reserving, 3 admitted
      cores: 7 reserved, 7 used
    Job first:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job fits:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job large:
      job: 1 active
      workload: in team
      admission: team
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
