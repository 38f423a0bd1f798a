# Written by `npm run test:real -- --record`. Do not edit.
matched: f43bf3782699
checkpoints:
  closing:
    ClusterQueue team: None
    LocalQueue team: None, sluice.dev/closed
    LocalQueue other: None
    Job running: started, in team
    Job neighbour: suspended, in other
    newJob:
      status: 403
      message: "jobs.batch \"probe\" is forbidden: ValidatingAdmissionPolicy 'closed-queues.sluice.dev' with binding 'closed-local-queues.sluice.dev' denied request: queue team is closed to new work: Moving to \"h100\". Ask in #gpu"
    plainPod:
      status: 403
      message: "pods \"probe\" is forbidden: ValidatingAdmissionPolicy 'closed-queues.sluice.dev' with binding 'closed-local-queues.sluice.dev' denied request: queue team is closed to new work: Moving to \"h100\". Ask in #gpu"
    relabelled:
      status: 403
      message: "jobs.batch \"neighbour\" is forbidden: ValidatingAdmissionPolicy 'closed-queues.sluice.dev' with binding 'closed-local-queues.sluice.dev' denied request: queue team is closed to new work: Moving to \"h100\". Ask in #gpu"
    ofCronJob:
      status: 403
      message: "jobs.batch \"probe\" is forbidden: ValidatingAdmissionPolicy 'closed-queues.sluice.dev' with binding 'closed-local-queues.sluice.dev' denied request: queue team is closed to new work: Moving to \"h100\". Ask in #gpu"
    ofAcceptedWork: accepted
    editOfBacklog: accepted
    movedOut: accepted
    otherQueue: accepted
    otherNamespace: accepted
  opened:
    ClusterQueue team: None
    LocalQueue team: None
    LocalQueue other: None
    Job running: started, in team
    Job neighbour: suspended, in other
