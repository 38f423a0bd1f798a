# Written by `npm run test:real -- --record`. Do not edit.
matched: ff8e67b61c90
checkpoints:
  first has finished:
    state: Open
    jobs:
      first: Completed; PodGroup none; pods Succeeded
      second: Running; PodGroup Running; pods Running
