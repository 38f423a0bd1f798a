# Written by `npm run test:real -- --record`. Do not edit.
matched: 10d6d758ffa0
checkpoints:
  running:
    exists: true
    workloads: 2
    held: 3
    running: 3
    priorities:
      - 0
    queues:
      - volcano:sluice-test-team
  close:
    exists: true
    workloads: 2
    held: 3
    running: 3
    priorities:
      - 0
    queues:
      - volcano:sluice-test-team
  drain:
    exists: true
    workloads: 2
    held: 3
    running: 3
    priorities:
      - 0
    queues:
      - volcano:sluice-test-team
  cancel:
    exists: false
    workloads: 0
    held: 0
    running: 0
    priorities: []
    queues: []
  delete:
    exists: false
    workloads: 0
    held: 0
    running: 0
    priorities: []
    queues: []
