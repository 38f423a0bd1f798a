# Written by `npm run test:real -- --record`. Do not edit.
matched: ce6beea47255
checkpoints:
  closing:
    ClusterQueue team: None, sluice.dev/closed
    LocalQueue team: None, sluice.dev/cluster-queue-closed
    ClusterQueue other: None
    LocalQueue other: None
    LocalQueue retired: None, sluice.dev/closed, sluice.dev/cluster-queue-closed
    LocalQueue later: None, sluice.dev/cluster-queue-closed
    Job running: started, in team
    later:
      status: 403
      message: "jobs.batch \"probe\" is forbidden: ValidatingAdmissionPolicy 'closed-queues.sluice.dev' with binding 'closed-cluster-queues.sluice.dev' denied request: queue later is closed to new work: Rack move"
    team:
      status: 403
      message: "jobs.batch \"probe\" is forbidden: ValidatingAdmissionPolicy 'closed-queues.sluice.dev' with binding 'closed-cluster-queues.sluice.dev' denied request: queue team is closed to new work: Rack move"
    other: accepted
  opened:
    ClusterQueue team: None
    LocalQueue team: None
    ClusterQueue other: None
    LocalQueue other: None
    LocalQueue retired: None, sluice.dev/closed
    LocalQueue later: None
    Job running: gone
    retired: 403
