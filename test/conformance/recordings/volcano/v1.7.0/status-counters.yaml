# Written by `npm run test:real -- --record`. Do not edit.
matched: 7d6d0ec0a94f
checkpoints:
  why it waits:
    type: Normal
    reason: Unschedulable
    message: queue resource quota insufficient
  the work:
    state: Open
    jobs:
      aborted: Aborted; PodGroup none; pods none
      finished: Completed; PodGroup none; pods Succeeded
      running: Running; PodGroup Running; pods Running Running
      waiting: Pending; PodGroup Pending; pods none
  the status:
    pending: 1
    inqueue: 0
    running: 1
    allocated:
      cpu: 20m
      memory: 32Mi
