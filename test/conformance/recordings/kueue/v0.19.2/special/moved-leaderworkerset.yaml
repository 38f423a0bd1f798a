# Written by `npm run test:real -- --record`. Do not edit.
matched: 07db47b86a9d
checkpoints:
  a pod runs:
    held: 0
