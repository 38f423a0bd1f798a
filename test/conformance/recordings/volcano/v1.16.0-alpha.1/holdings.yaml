# Written by `npm run test:real -- --record`. Do not edit.
matched: c973031d9813
checkpoints:
  the queue is full:
    allocated: "4"
    sweep: Running; 4 running, 0 succeeded
    limits: Inqueue; 0 running, 0 succeeded; no node tried
    minResources of limits: none
