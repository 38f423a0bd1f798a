# Written by `npm run test:real -- --record`. Do not edit.
matched: b0430042a7fb
checkpoints:
  submitted:
    state: Open
    jobs:
      huge: Pending; PodGroup Pending; pods none
      runs: Running; PodGroup Running; pods Running Running
      waits: Pending; PodGroup Pending; pods none
  the first has ended:
    state: Open
    jobs:
      huge: Pending; PodGroup Pending; pods none
      waits: Running; PodGroup Running; pods Running Running
  closed:
    newJob:
      status: 400
      message: 'admission webhook "validatejob.volcano.sh" denied the request: can only submit job to queue with state `Open`, queue `team` status is `Closing`;'
