# Written by `npm run test:real -- --record`. Do not edit.
matched: d7506d11cf48
checkpoints:
  root:
    state: Open
    commandsLeft: 0
    delete:
      status: 400
      message: 'admission webhook "validatequeue.volcano.sh" denied the request: `root` queue can not be deleted'
    newJob:
      status: 400
      message: 'admission webhook "validatejob.volcano.sh" denied the request: can not submit job to root queue;'
