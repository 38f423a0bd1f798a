# Written by `npm run test:real -- --record`. Do not edit.
matched: a9c029ab88b9
checkpoints:
  at zero: StatefulSet scaled to zero; workload on hold
