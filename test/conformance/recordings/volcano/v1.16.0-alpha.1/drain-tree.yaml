# Written by `npm run test:real -- --record`. Do not edit.
matched: 0affa51ca926
checkpoints:
  drained:
    state: Closed
    jobs:
      job: Aborted; PodGroup none; pods none
  opened:
    state: Open
    jobs:
      job: Running; PodGroup Running; pods Running
