# Written by `npm run test:real -- --record`. Do not edit.
matched: dd059964cf06
checkpoints:
  drained:
    state: Closed
    jobs:
      job: Aborted; PodGroup none; pods none
    stop: Active; Ready True InEffect
  restored:
    state: Open
    jobs:
      job: Running; PodGroup Running; pods Running
    stop: Ended; Ready False Ended
  one job is left:
    state: Closing
    jobs:
      job: Running; PodGroup Running; pods Running
    stop: Active; Ready True InEffect
  deleted:
    state: gone
    stop: Ended; Ready True Deleted
