# Written by `npm run test:real -- --record`. Do not edit.
matched: a4ec818cf3a1
checkpoints:
  resumed:
    phases: Aborting Aborted Restarting Pending Running
    gives a cause: false
  failed:
    paused:
      phases: Pending Running Aborting Aborted Restarting Failed
      gives a cause: false
    greedy:
      phases: Pending Running Failed
      gives a cause: false
