# Written by `npm run test:real -- --record`. Do not edit.
matched: 815b8082be92
checkpoints:
  preempted:
    reason: Preempted
    message: "Preempted to accommodate a workload (UID: UID, JobUID: UID) due to reclamation within the cohort; preemptor path: /cohort/lender; preemptee path: /cohort/borrower"
  runs:
    - own
    - borrows, evicted
    - reclaims
    - borrows
