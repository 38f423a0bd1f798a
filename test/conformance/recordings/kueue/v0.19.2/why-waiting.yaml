# Written by `npm run test:real -- --record`. Do not edit.
matched: 71d1d9e89572
checkpoints:
  waiting:
    running: started, in team, priority 0, quota from team
    short: suspended, in team, priority 0
    huge: suspended, in team, priority 0
    exotic: suspended, in team, priority 0
    stray: suspended, in nowhere, priority 0
    in-the-way: started, in strict, priority 0, quota from strict
    head: suspended, in strict, priority 100
    behind: suspended, in strict, priority 0
    unwelcome: suspended, in picky, priority 0
    unlucky: suspended, in broken, priority 0
    unchecked: suspended, in checked, priority 0, quota from checked
  the reasons are gone:
    running: started, in team, priority 0, quota from team
    short: started, in team, priority 0, quota from team
    huge: suspended, in team, priority 0
    exotic: suspended, in team, priority 0
    stray: suspended, in nowhere, priority 0
    in-the-way: started, in strict, priority 0, quota from strict
    head: gone
    behind: started, in strict, priority 0, quota from strict
    unwelcome: started, in picky, priority 0, quota from picky
    unlucky: started, in broken, priority 0, quota from broken
    unchecked: started, in checked, priority 0, quota from checked
