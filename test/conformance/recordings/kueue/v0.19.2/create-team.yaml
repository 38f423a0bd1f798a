# Written by `npm run test:real -- --record`. Do not edit.
matched: false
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
