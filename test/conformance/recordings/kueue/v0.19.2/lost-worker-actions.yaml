# Written by `npm run test:real -- --record`. Do not edit.
matched: 62ae15869835
checkpoints:
  suspended:
    job:
      managedBy: kueue.x-k8s.io/multikueue
      suspend: true
    holds:
      - QuotaReserved
      - Admitted
      - Evicted
    check: Pending
  its pods:
    active: 1
  cancelled:
    jobExists: false
