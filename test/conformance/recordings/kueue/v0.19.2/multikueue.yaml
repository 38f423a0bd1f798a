# Written by `npm run test:real -- --record`. Do not edit.
matched: 78d8b3f91f09
checkpoints:
  running:
    job:
      managedBy: kueue.x-k8s.io/multikueue
      suspend: false
    holds:
      - QuotaReserved
      - Admitted
    check: Ready
    clusterName: worker
  offered:
    job:
      managedBy: kueue.x-k8s.io/multikueue
      suspend: true
    holds:
      - QuotaReserved
    check: Pending
    nominatedClusterNames:
      - worker
  the copy:
    origin: multikueue
  held while running:
    job:
      managedBy: kueue.x-k8s.io/multikueue
      suspend: false
    holds:
      - QuotaReserved
      - Admitted
    check: Ready
    clusterName: worker
  submitted while its ClusterQueue was held:
    job:
      managedBy: kueue.x-k8s.io/multikueue
      suspend: true
    holds: []
    check: Pending
  suspended on the manager, running on the worker:
    job:
      managedBy: kueue.x-k8s.io/multikueue
      suspend: true
    holds:
      - QuotaReserved
      - Admitted
      - Evicted
    check: Pending
  drained:
    job:
      managedBy: kueue.x-k8s.io/multikueue
      suspend: true
    holds:
      - Evicted
    check: Pending
  reopened:
    job:
      managedBy: kueue.x-k8s.io/multikueue
      suspend: false
    holds:
      - QuotaReserved
      - Admitted
    check: Ready
    clusterName: worker
  deactivated on the manager:
    job:
      managedBy: kueue.x-k8s.io/multikueue
      suspend: true
    holds:
      - QuotaReserved
      - Admitted
      - Evicted
    check: Pending
  deactivated, and the worker's Job gone:
    activePods: 0
    reserved: false
  submitted while its LocalQueue was held:
    managedBy: nobody
    suspend: true
    active: false
    evicted: DeactivatedDueToAdmissionCheck
  the lost worker:
    reason: ClientConnectionFailed
  on the lost worker:
    job:
      managedBy: kueue.x-k8s.io/multikueue
      suspend: false
    holds:
      - QuotaReserved
      - Admitted
    check: Ready
    clusterName: worker
  drained on the lost worker:
    job:
      managedBy: kueue.x-k8s.io/multikueue
      suspend: true
    holds:
      - QuotaReserved
      - Admitted
      - Evicted
    check: Pending
