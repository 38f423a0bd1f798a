# Written by `npm run test:real -- --record`. Do not edit.
matched: 15c88752ea7c
checkpoints:
  parent opened:
    state: Open
    jobs: {}
