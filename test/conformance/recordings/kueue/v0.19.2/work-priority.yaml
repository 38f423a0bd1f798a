# Written by `npm run test:real -- --record`. Do not edit.
matched: 7bf7feaaed51
checkpoints:
  raised:
    running: started, in team, priority 10, quota from team
    classless: started, in team, priority 5, quota from team
    swapped: suspended, in team, priority 100
    numbered: suspended, in team, priority 200
    evicted: suspended, in team, priority 10, deactivated
    plain: suspended, in team, priority 0
    a running job takes another class: true
    a running job takes its first class: false
  a class for running, classless and evicted work:
    running: started, in team, priority 100, quota from team
    classless: started, in team, priority 5, quota from team
    swapped: suspended, in team, priority 100
    numbered: suspended, in team, priority 200
    evicted: suspended, in team, priority 100, deactivated
    plain: suspended, in team, priority 100
  the first in line has started:
    running: gone
    classless: started, in team, priority 5, quota from team
    swapped: suspended, in team, priority 100
    numbered: started, in team, priority 200, quota from team
    evicted: suspended, in team, priority 100, deactivated
    plain: suspended, in team, priority 100
