# Written by `npm run test:real -- --record`. Do not edit.
matched: bfe71cc2d750
checkpoints:
  deleted:
    ClusterQueue lender: gone
    LocalQueue lender: None
    ClusterQueue borrower: None
    LocalQueue borrower: None
    Job borrowing: started, in borrower
    Job entitled: gone
  what ran before no longer fits:
    ClusterQueue lender: gone
    LocalQueue lender: None
    ClusterQueue borrower: None
    LocalQueue borrower: None
    Job borrowing: gone
    Job entitled: gone
    Job same-size: suspended, in borrower
  applied again:
    ClusterQueue lender: None
    LocalQueue lender: None
    ClusterQueue borrower: None
    LocalQueue borrower: None
    Job borrowing: gone
    Job entitled: gone
    Job same-size: started, in borrower
