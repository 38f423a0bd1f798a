# Written by `npm run test:real -- --record`. Do not edit.
matched: cff27cf99666
checkpoints:
  prioritized:
    class of the PodGroup: high
    a job can change its queue: false
  suspended:
    state: Open
    jobs:
      early: Aborted; PodGroup none; pods none
      parked: Aborted; PodGroup none; pods none
      urgent: Running; PodGroup Running; pods Running
  resumed and cancelled:
    state: Open
    jobs:
      early: Running; PodGroup Running; pods Running
      parked: Aborted; PodGroup none; pods none
    retries:
      early: 1
      parked: 0
