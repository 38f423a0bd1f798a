# Written by `npm run test:real -- --record`. Do not edit.
matched: da2b1d079ee2
checkpoints:
  why it waits:
    type: Normal
    reason: Unschedulable
    message: "queue resource quota insufficient: insufficient cpu, insufficient memory"
  the work:
    state: Open
    jobs:
      aborted: Aborted; PodGroup none; pods none
      finished: Completed; PodGroup none; pods Succeeded
      running: Running; PodGroup Running; pods Running Running
      waiting: Pending; PodGroup Pending; pods none
  the status:
    pending: 0
    inqueue: 0
    running: 0
    allocated:
      cpu: 20m
      memory: 32Mi
      pods: "2"
