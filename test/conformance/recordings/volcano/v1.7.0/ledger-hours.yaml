# Written by `npm run test:real -- --record`. Do not edit.
matched: a991b05a8f07
checkpoints:
  ended:
    - Completed
    - Completed
