# Written by `npm run test:real -- --record`. Do not edit.
matched: 4017e1696b9f
checkpoints:
  running:
    exists: true
    workloads: 3
    held: 4
    running: 4
    priorities:
      - 0
    queues:
      - volcano:sluice-test-team
  close:
    exists: true
    workloads: 3
    held: 4
    running: 4
    priorities:
      - 0
    queues:
      - volcano:sluice-test-team
  drain:
    exists: true
    workloads: 3
    held: 4
    running: 4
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
