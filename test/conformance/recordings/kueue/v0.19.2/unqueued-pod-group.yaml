# Written by `npm run test:real -- --record`. Do not edit.
matched: 392d8f36455f
checkpoints:
  two of three:
    reason: ErrWorkloadCompose
    message: "'ring' group has fewer runnable pods than expected"
    workloads: 0
  complete:
    - ring
