# Written by `npm run test:real -- --record`. Do not edit.
matched: b51e0e4bc238
checkpoints:
  move:
    started:
      - owed
    stopped:
      - cheap
