# Written by `npm run test:real -- --record`. Do not edit.
matched: false
checkpoints:
  move:
    started:
      - owed
    stopped:
      - cheap
