# Written by `npm run test:real -- --record`. Do not edit.
matched: b02bc957329a
checkpoints:
  closed with a backlog:
    state: Closing
    jobs:
      running: Running; PodGroup Running; pods Running
      waiting: Pending; PodGroup Pending; pods none
  giving up:
    type: Normal
    reason: ExecuteAction
    message: Job failed on action SyncJob for retry limit reached
  once there is room:
    state: Closed
    jobs:
      waiting: Terminated; PodGroup none; pods none
