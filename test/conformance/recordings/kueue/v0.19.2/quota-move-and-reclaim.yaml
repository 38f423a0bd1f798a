# Written by `npm run test:real -- --record`. Do not edit.
matched: 8fba475339ee
checkpoints:
  move of idle quota:
    started:
      - second
    stopped: []
  move of used quota:
    started:
      - third
    stopped:
      - cheap
  cut:
    started: []
    stopped: []
  reclaimed:
    dear: null
