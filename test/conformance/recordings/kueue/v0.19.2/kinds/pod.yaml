# Written by `npm run test:real -- --record`. Do not edit.
matched: 0c6c3066e029
checkpoints:
  running:
    exists: true
    workloads: 1
    held: 1
    running: 1
    priorities:
      - 10
    queues:
      - localqueue:sluice-test:team
  hold:
    exists: true
    workloads: 1
    held: 1
    running: 1
    priorities:
      - 10
    queues:
      - localqueue:sluice-test:team
  close:
    exists: true
    workloads: 1
    held: 1
    running: 1
    priorities:
      - 10
    queues:
      - localqueue:sluice-test:team
  drain:
    exists: false
    workloads: 0
    held: 0
    running: 0
    priorities: []
    queues: []
  open after drain:
    exists: false
    workloads: 0
    held: 0
    running: 0
    priorities: []
    queues: []
  priorityClass:
    exists: true
    workloads: 1
    held: 1
    running: 1
    priorities:
      - 100
    queues:
      - localqueue:sluice-test:team
  priorityNumber:
    exists: true
    workloads: 1
    held: 1
    running: 1
    priorities:
      - 7
    queues:
      - localqueue:sluice-test:team
  suspend:
    exists: false
    workloads: 0
    held: 0
    running: 0
    priorities: []
    queues: []
  resume:
    exists: false
    workloads: 0
    held: 0
    running: 0
    priorities: []
    queues: []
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
