# Written by `npm run test:real -- --record`. Do not edit.
matched: ad6b3a5c1dc1
checkpoints:
  created:
    groups:
      - coveredResources:
          - cpu
          - memory
        flavors:
          - name: flavor
            resources:
              - name: cpu
                nominalQuota: "2"
              - name: memory
                nominalQuota: 1536Mi
    selector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values:
            - sluice-test
