# Written by `npm run test:real -- --record`. Do not edit.
matched: 5bddce1712dc
checkpoints:
  all that was free is taken:
    one-more: "Pending: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor plain, 1 more needed"
