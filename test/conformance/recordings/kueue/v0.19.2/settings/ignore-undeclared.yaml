# Written by `npm run test:real -- --record`. Do not edit.
matched: 2f440aa928ac
checkpoints:
  only cores are short:
    second: "WaitingForQuota: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor plain, 1 more needed"
