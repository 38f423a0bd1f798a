# Written by `npm run test:real -- --record`. Do not edit.
matched: 71c016bdc108
checkpoints:
  closed with a backlog:
    state: Closing
    jobs:
      running: Running; PodGroup Running; pods Running
      waiting: Pending; PodGroup Pending; pods none
  once there is room:
    state: Closing
    jobs:
      waiting: Pending; PodGroup Pending; pods none
  opened:
    state: Open
    jobs:
      waiting: Running; PodGroup Running; pods Running
