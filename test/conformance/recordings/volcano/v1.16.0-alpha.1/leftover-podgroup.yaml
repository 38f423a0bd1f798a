# Written by `npm run test:real -- --record`. Do not edit.
matched: f450456524a4
checkpoints:
  closed:
    state: Closing
    phase: Inqueue
    newGroup:
      status: 400
      message: 'admission webhook "validatepodgroup.volcano.sh" denied the request: can only submit PodGroup to queue with state `Open`, queue `team` status is `Closing`.'
