# Written by `npm run test:real -- --record`. Do not edit.
matched: 6828ca1defcb
checkpoints:
  without the policy:
    ClusterQueue team: None
    LocalQueue team: None, sluice.dev/closed
    LocalQueue open: None
  the API server has restarted:
    open: accepted
    unlabelled: accepted
    closed:
      status: 403
      message: "jobs.batch \"probe\" is forbidden: ValidatingAdmissionPolicy 'closed-queues.sluice.dev' with binding 'closed-local-queues.sluice.dev' denied request: queue team is closed to new work"
  Kueue's CRDs are gone:
    open: accepted
    closed: accepted
