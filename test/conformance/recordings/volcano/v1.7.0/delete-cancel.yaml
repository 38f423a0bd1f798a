# Written by `npm run test:real -- --record`. Do not edit.
matched: b798cdc1dce5
checkpoints:
  deleted:
    state: gone
    jobs: {}
    groups: 0
  applied again:
    state: Open
    jobs:
      again: Running; PodGroup Running; pods Running
