# Written by `npm run test:real -- --record`. Do not edit.
matched: 3a64abe4d5e0
checkpoints:
  its ClusterQueue is held:
    ClusterQueue default: Hold
    LocalQueue default: None
    Job behind-hold: suspended, in default
  closed:
    ClusterQueue default: None
    LocalQueue default: None, sluice.dev/closed
    Job behind-hold: gone
    unlabelled:
      status: 403
      message: "jobs.batch \"probe\" is forbidden: ValidatingAdmissionPolicy 'closed-queues.sluice.dev' with binding 'closed-local-queues.sluice.dev' denied request: queue default is closed to new work"
  deleted:
    ClusterQueue default: None
    LocalQueue default: gone
    Job behind-hold: gone
    Job after-delete: started, outside Kueue
