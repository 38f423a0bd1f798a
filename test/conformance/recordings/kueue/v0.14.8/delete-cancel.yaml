# Written by `npm run test:real -- --record`. Do not edit.
matched: c23a10560dd5
checkpoints:
  refused:
    ClusterQueue team: None
    LocalQueue team: None, audited
    LocalQueue other: None
    Job running: started, in team
    Job bystander: started, in other
    Job waiting: suspended, in team
    Pod plain: Running
  cancelled:
    ClusterQueue team: None
    LocalQueue team: gone
    LocalQueue other: None
    Job running: gone
    Job bystander: started, in other
    Job waiting: gone
    Pod plain: gone
  applied again:
    ClusterQueue team: None
    LocalQueue team: None, audited
    LocalQueue other: None
    Job running: gone
    Job bystander: started, in other
    Job waiting: gone
    Job anew: started, in team
    Pod plain: gone
