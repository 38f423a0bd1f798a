# Written by `npm run test:real -- --record`. Do not edit.
matched: 67e63f1f7466
checkpoints:
  after losing a pod:
    state: Closed
    jobs:
      fragile: Terminated; PodGroup none; pods none
