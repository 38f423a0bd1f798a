# Written by `npm run test:real -- --record`. Do not edit.
matched: 2f26a0c59fb5
checkpoints:
  without consent:
    state: Closing
    jobs:
      fine: Aborted; PodGroup none; pods none
      spent: Running; PodGroup Running; pods Running
    plain: Running; PodGroup Running
  opened:
    state: Open
    jobs:
      fine: Running; PodGroup Running; pods Running
      spent: Aborted; PodGroup none; pods none
