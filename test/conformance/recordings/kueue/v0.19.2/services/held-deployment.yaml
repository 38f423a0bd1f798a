# Written by `npm run test:real -- --record`. Do not edit.
matched: f748280f8eec
checkpoints:
  held:
    exists: true
    workloads: 2
    held: 1
    running: 1
