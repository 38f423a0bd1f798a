# Written by `npm run test:real -- --record`. Do not edit.
matched: e5ceac7be3a2
checkpoints:
  answers:
    move a running job:
      status: 403
      message: 'admission webhook "vjob.kb.io" denied the request: metadata.labels[kueue.x-k8s.io/queue-name]: Invalid value: "to": field is immutable'
    move a waiting job: accepted
    move a LocalQueue:
      status: 422
      message: 'LocalQueue.kueue.x-k8s.io "from" is invalid: spec.clusterQueue: Invalid value: "string": field is immutable'
  moved:
    ClusterQueue from:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    LocalQueue from:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    ClusterQueue to:
      stopPolicy: None
      Active: "True Ready: Can admit new workloads"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    LocalQueue to:
      stopPolicy: None
      Active: "True Ready: Can submit new workloads to localQueue"
      workloads: 0 pending, 1 reserving, 1 admitted
      cores: 1 reserved, 1 used
    Job running:
      job: 1 active
      workload: in from
      admission: from
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
    Job waiting:
      job: 1 active
      workload: in to
      admission: to
      QuotaReserved: True QuotaReserved
      Admitted: True Admitted
