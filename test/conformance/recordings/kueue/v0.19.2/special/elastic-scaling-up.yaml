# Written by `npm run test:real -- --record`. Do not edit.
matched: 6c36630c6f47
checkpoints:
  drained:
    exists: true
    workloads: 1
    held: 0
    running: 2
  suspended:
    exists: true
    workloads: 1
    held: 0
    running: 0
