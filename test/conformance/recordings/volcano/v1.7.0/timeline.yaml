# Written by `npm run test:real -- --record`. Do not edit.
matched: a8fc1bd4bbd0
checkpoints:
  resumed:
    phases: Pending Running Aborting Aborted Restarting Pending Running
    gives a cause: false
  failed:
    paused:
      phases: Pending Running Aborting Aborted Restarting Pending Running Aborting Aborted Restarting Failed
      gives a cause: false
    greedy:
      phases: Pending Running Failed
      gives a cause: false
