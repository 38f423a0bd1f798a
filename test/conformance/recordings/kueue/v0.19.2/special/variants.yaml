# Written by `npm run test:real -- --record`. Do not edit.
matched: 4cd01ec78585
checkpoints:
  suspended:
    exists: true
    workloads: 2
    held: 0
    running: 0
  cancelled:
    exists: false
    workloads: 1
    held: 0
    running: 0
