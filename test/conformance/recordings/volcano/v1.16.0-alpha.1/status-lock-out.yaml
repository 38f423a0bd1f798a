# Written by `npm run test:real -- --record`. Do not edit.
matched: e14bdbfd54aa
checkpoints:
  the Event:
    type: Warning
    reason: OpenQueue
    message: 'Update queue status from Closed to Open failed for Apply failed with 1 conflict: conflict with "by-hand" with subresource "status" using scheduling.volcano.sh/v1beta1: .status.state'
  locked out:
    state: Closed
    jobs: {}
  repaired:
    owners:
      - queue-controller Apply
