# Written by `npm run test:real -- --record`. Do not edit.
matched: be1503946177
checkpoints:
  a sync while Closing:
    status: 400
    message: 'admission webhook "validatequeue.volcano.sh" denied the request: requestBody.spec.state: Invalid value: "Closing": queue state must be in [Open Closed]'
  a sync while Closed:
    answer: accepted
    state: Closed
