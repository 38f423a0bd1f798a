# Written by `npm run test:real -- --record`. Do not edit.
matched: ec3d9028990c
checkpoints:
  the pod has finished:
    state: Closing
    plain: Succeeded; PodGroup Completed
