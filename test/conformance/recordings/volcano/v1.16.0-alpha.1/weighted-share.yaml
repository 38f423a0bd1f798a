# Written by `npm run test:real -- --record`. Do not edit.
matched: f2c123aec988
checkpoints:
  six of eight cards are idle:
    wide: Inqueue; 0 running, 0 succeeded; nodes tried
    second: Inqueue; 0 running, 0 succeeded; no node tried
    huge: Pending
