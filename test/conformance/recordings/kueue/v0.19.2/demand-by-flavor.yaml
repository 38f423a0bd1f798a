# Written by `npm run test:real -- --record`. Do not edit.
matched: a0af002ef1bd
checkpoints:
  the flavors that Kueue tried:
    anywhere: "Pending: couldn't assign flavors to pod set main: insufficient quota for cpu in flavor fast, previously considered podsets requests (0) + current podset request (1) > maximum capacity (0), insufficient quota for cpu in flavor old, previously considered podsets requests (0) + current podset request (1) > maximum capacity (0), untolerated taint {spot  NoSchedule <nil>} in flavor spot"
    selects: "Pending: couldn't assign flavors to pod set main: flavor old doesn't match node affinity, insufficient quota for cpu in flavor fast, previously considered podsets requests (0) + current podset request (2) > maximum capacity (0), untolerated taint {spot  NoSchedule <nil>} in flavor spot"
    avoids: "Pending: couldn't assign flavors to pod set main: flavor fast doesn't match node affinity, insufficient quota for cpu in flavor old, previously considered podsets requests (0) + current podset request (4) > maximum capacity (0), untolerated taint {spot  NoSchedule <nil>} in flavor spot"
    tolerates: "Pending: couldn't assign flavors to pod set main: flavor fast doesn't match node affinity, insufficient quota for cpu in flavor old, previously considered podsets requests (0) + current podset request (8) > maximum capacity (0), insufficient quota for cpu in flavor spot, previously considered podsets requests (0) + current podset request (8) > maximum capacity (0)"
