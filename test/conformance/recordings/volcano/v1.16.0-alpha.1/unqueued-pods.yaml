# Written by `npm run test:real -- --record`. Do not edit.
matched: d82a2c3b2a41
checkpoints:
  locked-out: Pending; PodGroup undefined
  lost: Pending; PodGroup undefined
  lonely: Pending; PodGroup undefined
  groups:
    - later
