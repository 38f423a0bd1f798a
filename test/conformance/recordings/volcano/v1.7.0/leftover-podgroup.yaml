# Written by `npm run test:real -- --record`. Do not edit.
matched: 1f72b084f0a4
checkpoints:
  closed:
    state: Closing
    phase: Inqueue
    newGroup: accepted
