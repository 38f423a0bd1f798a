# Written by `npm run test:real -- --record`. Do not edit.
matched: 13c4a9f08900
checkpoints:
  created:
    state: Open
    jobs:
      sample-job: Running; PodGroup Running; pods Running
