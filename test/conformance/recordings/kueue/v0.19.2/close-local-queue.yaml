# Written by `npm run test:real -- --record`. Do not edit.
matched: false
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
    ofJobSet:
      status: 403
      message: |-
        admission webhook "mjob.kb.io" denied the request: workload owner not found
        no matches for kind "JobSet" in version "jobset.x-k8s.io/v1alpha2"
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
