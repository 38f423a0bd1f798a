# Written by `npm run test:real -- --record`. Do not edit.
matched: 063cdb9c44b4
checkpoints:
  cancelled:
    exists: false
    workloads: 0
    held: 0
    running: 0
