# Written by `npm run test:real -- --record`. Do not edit.
matched: 5e63182ecab8
checkpoints:
  raise:
    started:
      - fits
    stopped: []
  cut:
    started: []
    stopped: []
  timed:
    started:
      - large
    stopped: []
  put back:
    state: Open
    jobs:
      first: Running; PodGroup Running; pods Running Running
      fits: Running; PodGroup Running; pods Running Running
      large: Running; PodGroup Running; pods Running Running Running
