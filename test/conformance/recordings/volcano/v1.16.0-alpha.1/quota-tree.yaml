# Written by `npm run test:real -- --record`. Do not edit.
matched: 0831813f601a
checkpoints:
  allocated cores:
    lab: 0.03
    eager: 0.02
    quiet: 0.01
