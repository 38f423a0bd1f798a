# Written by `npm run test:real -- --record`. Do not edit.
matched: 45fb7529762a
checkpoints:
  a replica was lost:
    exists: true
    workloads: 3
    held: 3
    running: 3
    scaled:
      status: 403
      message: "deployments.apps \"subject\" is forbidden: ValidatingAdmissionPolicy 'closed-queues-growth.sluice.dev' with binding 'closed-local-queues-growth.sluice.dev' denied request: queue team is closed to new work"
    edited:
      status: 403
      message: "deployments.apps \"subject\" is forbidden: ValidatingAdmissionPolicy 'closed-queues-growth.sluice.dev' with binding 'closed-local-queues-growth.sluice.dev' denied request: queue team is closed to new work"
  scaled up from zero:
    exists: true
    workloads: 0
    held: 0
    running: 0
  opened:
    exists: true
    workloads: 7
    held: 7
    running: 7
