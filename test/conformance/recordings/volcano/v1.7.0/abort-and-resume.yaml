# Written by `npm run test:real -- --record`. Do not edit.
matched: 18ba746c5b33
checkpoints:
  aborted:
    state: Open
    jobs:
      job: Aborted; PodGroup none; pods none
  resume 1:
    phase: Running
    retryCount: 1
  resume 2:
    phase: Running
    retryCount: 2
  resume 3:
    phase: Failed
    retryCount: 3
