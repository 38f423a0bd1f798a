# Written by `npm run test:real -- --record`. Do not edit.
matched: b0b10720f148
checkpoints:
  deleted:
    left:
      - bystander
    workloads:
      - other
