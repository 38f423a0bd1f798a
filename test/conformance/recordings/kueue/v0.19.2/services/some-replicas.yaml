# Written by `npm run test:real -- --record`. Do not edit.
matched: 986efb395bfb
checkpoints:
  pending work was cancelled:
    exists: true
    workloads: 3
    held: 4
    running: 4
  one replica gave way to the third:
    exists: true
    workloads: 3
    held: 4
    running: 4
    scaled:
      status: 403
      message: "leaderworkersets.leaderworkerset.x-k8s.io \"subject\" is forbidden: ValidatingAdmissionPolicy 'closed-queues-growth.sluice.dev' with binding 'closed-local-queues-growth.sluice.dev' denied request: queue team is closed to new work"
    kept: 2
