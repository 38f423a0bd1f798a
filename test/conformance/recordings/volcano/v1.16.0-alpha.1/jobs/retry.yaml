# Written by `npm run test:real -- --record`. Do not edit.
matched: 8621bc34a20f
checkpoints:
  suspended: Inqueue
  its first pod has failed: Completed
