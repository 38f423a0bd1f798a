# Written by `npm run test:real -- --record`. Do not edit.
matched: 819a2ee5e1f9
checkpoints:
  the newest was tried:
    oldest: "WaitingForQuota: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor plain, 3 more needed"
    newest: "WaitingForQuota: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor plain, 2 more needed"
