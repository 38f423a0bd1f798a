# Written by `npm run test:real -- --record`. Do not edit.
matched: false
checkpoints:
  created:
    state: Open
    jobs:
      sample-job: Running; PodGroup Running; pods Running
