# Written by `npm run test:real -- --record`. Do not edit.
matched: 828991b0ed85
checkpoints:
  stranded:
    state: gone
    jobs:
      stranded: Running; PodGroup Running; pods Running Running
  after losing a pod:
    state: gone
    jobs:
      stranded: Terminated; PodGroup none; pods none
