# Written by `npm run test:real -- --record`. Do not edit.
matched: e8183c0835f5
checkpoints:
  running:
    exists: true
    workloads: 1
    held: 1
    running: 1
    priorities:
      - 0
    queues:
      - volcano:sluice-test-team
  close:
    exists: true
    workloads: 1
    held: 1
    running: 1
    priorities:
      - 0
    queues:
      - volcano:sluice-test-team
  drain:
    exists: true
    workloads: 1
    held: 1
    running: 1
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
