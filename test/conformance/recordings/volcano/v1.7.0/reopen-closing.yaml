# Written by `npm run test:real -- --record`. Do not edit.
matched: f55c3b72fce8
checkpoints:
  the Event:
    type: Warning
    reason: OpenQueue
    message: 'Open queue failed for admission webhook "validatequeue.volcano.sh" denied the request: requestBody.spec.state: Invalid value: "Closing": queue state must be in [Open Closed]'
  after Open:
    state: Closing
    jobs:
      running: Running; PodGroup Running; pods Running
