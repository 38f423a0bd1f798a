# Written by `npm run test:real -- --record`. Do not edit.
matched: 986cb920962e
checkpoints:
  closed with a running job:
    state: Closing
    jobs:
      first: Running; PodGroup Running; pods Running Running
  the Event:
    type: Normal
    reason: CloseQueue
    message: Close queue succeed
  a new job while Closing:
    status: 400
    message: 'admission webhook "validatejob.volcano.sh" denied the request: can only submit job to queue with state `Open`, queue `team` status is `Closing`;'
  an edit while Closing:
    status: 400
    message: 'admission webhook "validatequeue.volcano.sh" denied the request: requestBody.spec.state: Invalid value: "Closing": queue state must be in [Open Closed]'
  a new job while Closed:
    status: 400
    message: 'admission webhook "validatejob.volcano.sh" denied the request: can only submit job to queue with state `Open`, queue `team` status is `Closed`;'
  opened:
    state: Open
    jobs:
      second: Running; PodGroup Running; pods Running
