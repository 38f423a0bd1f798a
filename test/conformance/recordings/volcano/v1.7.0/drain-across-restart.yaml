# Written by `npm run test:real -- --record`. Do not edit.
matched: a99bb06c8296
checkpoints:
  a pod is still ending:
    state: Closed
    jobs:
      slow: Aborted; PodGroup none; pods terminating
  opened:
    state: Open
    jobs:
      slow: Running; PodGroup Running; pods Running
