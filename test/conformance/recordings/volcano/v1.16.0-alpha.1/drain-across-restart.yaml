# Written by `npm run test:real -- --record`. Do not edit.
matched: 93cb83c38aba
checkpoints:
  a pod is still ending:
    state: Closed
    jobs:
      slow: Aborting; PodGroup none; pods terminating
  opened:
    state: Open
    jobs:
      slow: Running; PodGroup Running; pods Running
