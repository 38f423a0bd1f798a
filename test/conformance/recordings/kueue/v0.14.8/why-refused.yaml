# Written by `npm run test:real -- --record`. Do not edit.
matched: 63fa266017bf
checkpoints:
  refused:
    over-limit: "Pending: resources didn't satisfy LimitRange constraints: spec.podSets[0].template.spec.containers[0]: Invalid value: [\"cpu\"]: requests must not be above the limitRange max"
    intolerant: "Pending: couldn't assign flavors to pod set main: untolerated taint {spot  NoSchedule <nil>} in flavor spot"
    huge: "Pending: couldn't assign flavors to pod set main: insufficient quota for cpu in flavor plain, previously considered podsets requests (0) + current podset request (5) > maximum capacity (4)"
    short: "Pending: couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor plain, 1 more needed"
