# Written by `npm run test:real -- --record`. Do not edit.
matched: 5c4b7540cdb5
checkpoints:
  the pod has finished:
    state: Closing
    plain: Succeeded; PodGroup Running
