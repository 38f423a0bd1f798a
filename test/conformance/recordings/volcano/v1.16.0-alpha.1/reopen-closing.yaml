# Written by `npm run test:real -- --record`. Do not edit.
matched: 8280df8944a1
checkpoints:
  after Open:
    state: Open
    jobs:
      running: Running; PodGroup Running; pods Running
