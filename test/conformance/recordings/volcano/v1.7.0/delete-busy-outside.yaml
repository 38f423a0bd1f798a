# Written by `npm run test:real -- --record`. Do not edit.
matched: "247936976204"
checkpoints:
  delete: accepted
  stranded:
    state: gone
    jobs:
      stranded: Running; PodGroup Running; pods Running Running
  after losing a pod:
    state: gone
    jobs:
      stranded: Terminated; PodGroup none; pods none
