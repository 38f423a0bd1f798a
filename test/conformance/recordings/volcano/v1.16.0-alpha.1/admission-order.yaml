# Written by `npm run test:real -- --record`. Do not edit.
matched: f84d94ac4336
checkpoints:
  the queue is full:
    - first
  first has ended:
    - small
    - urgent
  urgent has ended:
    - oldest
    - small
