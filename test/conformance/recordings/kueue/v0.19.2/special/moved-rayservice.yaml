# Written by `npm run test:real -- --record`. Do not edit.
matched: 1355f63e82b8
checkpoints:
  moved and resumed:
    exists: true
    workloads: 1
    held: 2
    running: 0
