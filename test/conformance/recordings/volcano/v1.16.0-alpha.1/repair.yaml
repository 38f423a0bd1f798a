# Written by `npm run test:real -- --record`. Do not edit.
matched: 0df7229c39c3
checkpoints:
  repaired:
    state: Closed
    jobs: {}
  opened:
    state: Open
    jobs: {}
