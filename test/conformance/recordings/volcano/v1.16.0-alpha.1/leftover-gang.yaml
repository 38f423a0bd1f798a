# Written by `npm run test:real -- --record`. Do not edit.
matched: 192acf92de2e
checkpoints:
  its pods have gone:
    gang:
      phase: Inqueue
      running: 0
      succeeded: 1
    state: Open
    jobs:
      next: Pending; PodGroup Pending; pods none
