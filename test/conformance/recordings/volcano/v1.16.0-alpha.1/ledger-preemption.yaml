# Written by `npm run test:real -- --record`. Do not edit.
matched: false
checkpoints:
  the event:
    type: Normal
    reason: Evict
    message: preempt
