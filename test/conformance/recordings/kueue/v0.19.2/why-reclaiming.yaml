# Written by `npm run test:real -- --record`. Do not edit.
matched: bd2f6d1e7171
checkpoints:
  the borrower is held:
    owner: suspended, in lender, priority 0
    greedy: suspended, in lender, priority 0
    guest: not evicted
  the borrower is open:
    owner: suspended, in lender, priority 0
    greedy: suspended, in lender, priority 0
    guest: evicting
  the preempted work has gone:
    owner: started, in lender, priority 0, quota from lender
    greedy: suspended, in lender, priority 0
