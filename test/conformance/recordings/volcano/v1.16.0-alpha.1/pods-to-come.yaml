# Written by `npm run test:real -- --record`. Do not edit.
matched: f82f6960d747
checkpoints:
  one pod has ended:
    state: Closing
    group: Completed; 0 running, 1 succeeded
  opened: Running; 1 running, 1 succeeded
