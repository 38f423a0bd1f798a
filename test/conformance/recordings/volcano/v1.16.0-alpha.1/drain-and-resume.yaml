# Written by `npm run test:real -- --record`. Do not edit.
matched: 7ef515386428
checkpoints:
  drained:
    state: Closing
    jobs:
      paused: Aborted; PodGroup none; pods none
      running: Aborted; PodGroup none; pods none
      waiting: Pending; PodGroup Pending; pods none
  opened:
    state: Open
    jobs:
      paused: Aborted; PodGroup none; pods none
      running: Running; PodGroup Running; pods Running Running
      waiting: Running; PodGroup Running; pods Running
    retries:
      paused: 0
      running: 1
      waiting: 0
