# Written by `npm run test:real -- --record`. Do not edit.
matched: 5190c529a209
checkpoints:
  closed:
    state: Closed
    newJob:
      status: 400
      message: 'admission webhook "validatejob.volcano.sh" denied the request: can only submit job to queue with state `Open`, queue `team` status is `Closed`;'
