# Written by `npm run test:real -- --record`. Do not edit.
matched: a7739ddea0e5
checkpoints:
  submitted:
    suspended: true
    hasWorkload: false
    warnings: 0
