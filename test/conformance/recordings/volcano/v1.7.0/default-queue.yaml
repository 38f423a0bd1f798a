# Written by `npm run test:real -- --record`. Do not edit.
matched: 62234af2add5
checkpoints:
  delete:
    status: 400
    message: 'admission webhook "validatequeue.volcano.sh" denied the request: `default` queue can not be deleted'
  closed:
    state: Closed
    jobs: {}
  opened:
    state: Open
    jobs: {}
