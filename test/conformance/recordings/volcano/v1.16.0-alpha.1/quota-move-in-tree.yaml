# Written by `npm run test:real -- --record`. Do not edit.
matched: 2cfdd7199bd6
checkpoints:
  move:
    started:
      - next
    stopped: []
  order:
    - Change left-team
    - Change left
    - Change right
    - Change right-team
    - Wait until Volcano has taken it
