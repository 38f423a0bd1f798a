# Written by `npm run test:real -- --record`. Do not edit.
matched: 8cce2737ac84
checkpoints:
  controller down:
    waited:
      state: Open
      commands: 0
    left:
      state: Open
      commands: 0
    forgotten:
      state: Open
      commands: 1
  controller back:
    waited:
      state: Open
      commands: 0
    left:
      state: Open
      commands: 0
    forgotten:
      state: Closed
      commands: 0
