# Written by `npm run test:real -- --record`. Do not edit.
matched: 7dbe38af437a
checkpoints:
  suspended:
    exists: true
    workloads: 1
    held: 0
    running: 0
