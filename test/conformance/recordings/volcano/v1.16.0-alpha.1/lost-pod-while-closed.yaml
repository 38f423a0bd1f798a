# Written by `npm run test:real -- --record`. Do not edit.
matched: 4d8b4ff1a7d2
checkpoints:
  after losing a pod:
    state: Closing
    pods:
      - waiting
      - placed
