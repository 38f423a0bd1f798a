# Written by `npm run test:real -- --record`. Do not edit.
matched: 46d91f26f5fa
checkpoints:
  waiting:
    team:
      state: Open
      jobs:
        huge: Pending; PodGroup Pending; pods none
        pair: Pending; PodGroup Pending; pods none
        running: Running; PodGroup Running; pods Running
    wide:
      state: Open
      jobs:
        homeless: Pending; PodGroup Inqueue; pods Pending Pending
  the queue has emptied:
    state: Open
    jobs:
      huge: Pending; PodGroup Pending; pods none
      pair: Running; PodGroup Running; pods Running Running
