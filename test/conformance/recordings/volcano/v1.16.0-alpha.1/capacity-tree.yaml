# Written by `npm run test:real -- --record`. Do not edit.
matched: 4dd1be9f466c
checkpoints:
  the parent is full:
    state: Open
    jobs:
      huge: Pending; PodGroup Pending; pods none
      second: Pending; PodGroup Pending; pods none
  a parent has work:
    idle:
      state: Open
      jobs:
        huge: Pending; PodGroup Pending; pods none
        second: Pending; PodGroup Pending; pods none
    bystander:
      state: Open
      jobs:
        innocent: Pending; PodGroup Pending; pods none
