# Written by `npm run test:real -- --record`. Do not edit.
matched: 3e18e72ac013
checkpoints:
  the parent:
    parent: root
    allocated:
      cpu: 10m
      memory: 16Mi
      pods: "1"
    newJob:
      status: 400
      message: 'admission webhook "validatejob.volcano.sh" denied the request: can only submit job to leaf queue, queue `parent` has 3 child queues;'
    delete: true
  parent closed:
    parent:
      state: Closed
    busy:
      state: Closing
      closedByParent: "true"
    idle:
      state: Closed
      closedByParent: "true"
    shut:
      state: Closed
  opening a child:
    type: Warning
    reason: OpenQueue
    message: OpenQueue queue failed for sync queue idle failed for Failed to open queue idle because its parent queue parent is closing or closed. Open the parent queue first., event is CommandIssued, action is OpenQueue
  parent opened:
    parent:
      state: Open
      closedByParent: "false"
    busy:
      state: Open
      closedByParent: "false"
    idle:
      state: Open
      closedByParent: "false"
    shut:
      state: Closed
