# Written by `npm run test:real -- --record`. Do not edit.
matched: 33e08ea6f9ca
checkpoints:
  the outsider was passed:
    head: "WaitingForQuota: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor plain, 1 more needed"
