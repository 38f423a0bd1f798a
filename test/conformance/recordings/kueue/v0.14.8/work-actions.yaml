# Written by `npm run test:real -- --record`. Do not edit.
matched: 209d06549662
checkpoints:
  both are suspended, and neither takes the free quota:
    early: suspended, in from, priority 0, deactivated
    parked: suspended, in from, priority 0, deactivated
  resumed and moved:
    early: started, in to, priority 0, quota from to
    parked: started, in from, priority 0, quota from from
    late: suspended, in to, priority 0
  cancelled:
    early: gone
    parked: started, in from, priority 0, quota from from
    late: started, in to, priority 0, quota from to
