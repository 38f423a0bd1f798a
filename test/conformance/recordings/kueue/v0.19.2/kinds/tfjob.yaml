# Written by `npm run test:real -- --record`. Do not edit.
matched: f317c4a4d6cf
checkpoints:
  running:
    exists: true
    workloads: 1
    held: 3
    running: 0
    priorities:
      - 10
    queues:
      - localqueue:sluice-test:team
  hold:
    exists: true
    workloads: 1
    held: 3
    running: 0
    priorities:
      - 10
    queues:
      - localqueue:sluice-test:team
  close:
    exists: true
    workloads: 1
    held: 3
    running: 0
    priorities:
      - 10
    queues:
      - localqueue:sluice-test:team
  drain:
    exists: true
    workloads: 1
    held: 0
    running: 0
    priorities:
      - 10
    queues:
      - localqueue:sluice-test:team
  priorityClass:
    exists: true
    workloads: 1
    held: 3
    running: 0
    priorities:
      - 100
    queues:
      - localqueue:sluice-test:team
  priorityNumber:
    exists: true
    workloads: 1
    held: 3
    running: 0
    priorities:
      - 7
    queues:
      - localqueue:sluice-test:team
  suspend:
    exists: true
    workloads: 1
    held: 0
    running: 0
    priorities:
      - 7
    queues:
      - localqueue:sluice-test:team
  move when suspended:
    exists: true
    workloads: 1
    held: 0
    running: 0
    priorities:
      - 7
    queues:
      - localqueue:sluice-test:other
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
