# Written by `npm run test:real -- --record`. Do not edit.
matched: cdcc88aa5c0a
checkpoints:
  past its limit:
    active: false
    evicted: DeactivatedDueToMaximumExecutionTimeExceeded
