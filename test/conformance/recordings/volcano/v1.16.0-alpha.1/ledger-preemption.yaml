# Written by `npm run test:real -- --record`. Do not edit.
matched: 14082b33e5d7
checkpoints:
  the event:
    type: Normal
    reason: Evict
    message: preempt
