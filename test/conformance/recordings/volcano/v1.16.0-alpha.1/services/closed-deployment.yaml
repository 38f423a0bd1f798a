# Written by `npm run test:real -- --record`. Do not edit.
matched: 44b1f860f1ae
checkpoints:
  one lost and one added:
    - Pending
    - Pending
    - Running
    - Running
    - Running
