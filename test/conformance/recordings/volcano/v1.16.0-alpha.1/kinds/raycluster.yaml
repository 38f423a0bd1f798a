# Written by `npm run test:real -- --record`. Do not edit.
matched: 2989a2c5cf8b
checkpoints:
  running:
    exists: true
    workloads: 1
    held: 3
    running: 3
    priorities:
      - 0
    queues:
      - volcano:sluice-test-team
  close:
    exists: true
    workloads: 1
    held: 3
    running: 3
    priorities:
      - 0
    queues:
      - volcano:sluice-test-team
  drain:
    exists: true
    workloads: 1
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
