# Written by `npm run test:real -- --record`. Do not edit.
matched: 23a26b2febe9
checkpoints:
  closed:
    offered: true
    lateIsOnWorker: false
