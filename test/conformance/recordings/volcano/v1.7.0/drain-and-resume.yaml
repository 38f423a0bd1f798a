# Written by `npm run test:real -- --record`. Do not edit.
matched: bdf6e63c8f1d
checkpoints:
  drained:
    state: Closed
    jobs:
      paused: Aborted; PodGroup none; pods none
      running: Aborted; PodGroup none; pods none
      waiting: Aborted; PodGroup none; pods none
  opened:
    state: Open
    jobs:
      paused: Aborted; PodGroup none; pods none
      running: Running; PodGroup Running; pods Running Running
      waiting: Running; PodGroup Running; pods Running
    retries:
      paused: 0
      running: 1
      waiting: 1
