# Written by `npm run test:real -- --record`. Do not edit.
matched: ad42820694aa
checkpoints:
  a job waits:
    state: Open
    jobs:
      running: Running; PodGroup Running; pods Running
      waiting: Pending; PodGroup Pending; pods none
  the backlog has started:
    state: Closing
    jobs:
      waiting: Running; PodGroup Running; pods Running
    newJob:
      status: 400
      message: 'admission webhook "validatejob.volcano.sh" denied the request: can only submit job to queue with state `Open`, queue `team` status is `Closing`;'
  deleted:
    state: gone
    job: Completed
