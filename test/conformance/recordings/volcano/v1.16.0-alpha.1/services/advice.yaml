# Written by `npm run test:real -- --record`. Do not edit.
matched: 103f92355573
checkpoints:
  after both:
    queues:
      - volcano:sluice-test-other
    priorities:
      - 100
