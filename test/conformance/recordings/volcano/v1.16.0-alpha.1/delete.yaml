# Written by `npm run test:real -- --record`. Do not edit.
matched: 3f6acaeb01f1
checkpoints:
  refused:
    state: Open
    jobs:
      precious: Running; PodGroup Running; pods Running
