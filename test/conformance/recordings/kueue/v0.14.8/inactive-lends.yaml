# Written by `npm run test:real -- --record`. Do not edit.
matched: e8634fe689c3
checkpoints:
  borrowed from the inactive queue:
    cpu: 4
