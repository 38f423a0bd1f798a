# Written by `npm run test:real -- --record`. Do not edit.
matched: 2f36b32519bf
checkpoints:
  without consent:
    ClusterQueue team: HoldAndDrain
    LocalQueue team: None
    LocalQueue held: HoldAndDrain
    LocalQueue gone: gone
    Job in-team: "suspended, in team, evicted: ClusterQueueStopped"
    Job in-held: "suspended, in held, evicted: LocalQueueStopped"
    Job orphan: started, in gone
  with consent:
    ClusterQueue team: HoldAndDrain
    LocalQueue team: None
    LocalQueue held: HoldAndDrain
    LocalQueue gone: gone
    Job in-team: "suspended, in team, evicted: ClusterQueueStopped"
    Job in-held: "suspended, in held, evicted: LocalQueueStopped"
    Job orphan: "suspended, in gone, deactivated, evicted: Deactivated"
  opened:
    ClusterQueue team: None
    LocalQueue team: None
    LocalQueue held: Hold
    LocalQueue gone: gone
    Job in-team: started, in team
    Job in-held: "suspended, in held, evicted: LocalQueueStopped"
    Job orphan: "suspended, in gone, evicted: Deactivated"
  its LocalQueue has returned:
    ClusterQueue team: None
    LocalQueue team: None
    LocalQueue held: Hold
    LocalQueue gone: None
    Job in-team: started, in team
    Job in-held: "suspended, in held, evicted: LocalQueueStopped"
    Job orphan: started, in gone
