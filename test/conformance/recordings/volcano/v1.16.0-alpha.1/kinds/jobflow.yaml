# Written by `npm run test:real -- --record`. Do not edit.
matched: f76ee17d5d0d
checkpoints:
  running:
    exists: true
    workloads: 1
    held: 2
    running: 2
    priorities:
      - 0
    queues:
      - volcano:sluice-test-team
  close:
    exists: true
    workloads: 1
    held: 2
    running: 2
    priorities:
      - 0
    queues:
      - volcano:sluice-test-team
  drain:
    exists: true
    workloads: 1
    held: 0
    running: 0
    priorities:
      - 0
    queues:
      - volcano:sluice-test-team
  priorityClass:
    exists: true
    workloads: 1
    held: 2
    running: 2
    priorities:
      - 100
    queues:
      - volcano:sluice-test-team
  suspend:
    exists: true
    workloads: 1
    held: 0
    running: 0
    priorities:
      - 100
    queues:
      - volcano:sluice-test-team
