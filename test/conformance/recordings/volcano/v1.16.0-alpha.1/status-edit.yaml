# Written by `npm run test:real -- --record`. Do not edit.
matched: 80cfe4703fab
checkpoints:
  after the edit:
    answer: accepted
    weight: 7
    state: Open
