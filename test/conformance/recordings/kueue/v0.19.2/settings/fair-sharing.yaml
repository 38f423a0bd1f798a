# Written by `npm run test:real -- --record`. Do not edit.
matched: c6e9988677c3
checkpoints:
  the Cohort's status:
    fairSharing:
      weightedShare: 800
