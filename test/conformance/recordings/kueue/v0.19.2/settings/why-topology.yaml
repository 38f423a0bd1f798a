# Written by `npm run test:real -- --record`. Do not edit.
matched: 4af69bb3cdbd
checkpoints:
  waiting:
    giant: "TopologyPlacementFailed: couldn't assign flavors to pod set main: topology \"hosts\" doesn't allow to fit any of 1 pod(s). Total nodes: 1; excluded: resource \"cpu\": 1"
    no-nodes: "TopologyPlacementFailed: couldn't assign flavors to pod set main: no topology domains at level: kubernetes.io/hostname"
    no-level: "NoMatchingFlavor: couldn't assign flavors to pod set main: Flavor \"racks\" does not contain the requested level"
    no-topology: "NoMatchingFlavor: couldn't assign flavors to pod set main: Flavor \"flat\" does not support TopologyAwareScheduling"
