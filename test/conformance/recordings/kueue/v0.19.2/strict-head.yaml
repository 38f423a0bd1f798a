# Written by `npm run test:real -- --record`. Do not edit.
matched: 9e23f974ea3b
checkpoints:
  the outsider was passed:
    head: "Pending: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor plain, 1 more needed"
