# Written by `npm run test:real -- --record`. Do not edit.
matched: 77b38eeaedf6
checkpoints:
  in the cycle:
    active: "True"
    admitted: false
