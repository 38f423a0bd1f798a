# Written by `npm run test:real -- --record`. Do not edit.
matched: cfaa81f703b5
checkpoints:
  pods ending:
    state: Closed
    jobs:
      job: Aborted; PodGroup none; pods terminating
  pods ended:
    state: Closed
    jobs:
      job: Aborted; PodGroup none; pods none
