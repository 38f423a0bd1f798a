# Written by `npm run test:real -- --record`. Do not edit.
matched: 6574ebf6349a
checkpoints:
  after a job was deleted:
    state: Open
    jobs:
      subject-left: Running; PodGroup Running; pods Running Running
      subject-right: Running; PodGroup Running; pods Running Running
