# Written by `npm run test:real -- --record`. Do not edit.
matched: 454809704a3e
checkpoints:
  after losing a pod:
    state: Closed
    jobs:
      job: Terminated; PodGroup none; pods none
