# Written by `npm run test:real -- --record`. Do not edit.
matched: 7b1c994a9f9b
checkpoints:
  pods ending:
    state: Closed
    jobs:
      job: Aborting; PodGroup none; pods terminating
  pods ended:
    state: Closed
    jobs:
      job: Aborted; PodGroup none; pods none
