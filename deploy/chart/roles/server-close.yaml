# Opt-in for Sluice's own account: it marks LocalQueues that join a closed ClusterQueue later.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-server-close
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources: [localqueues]
    verbs: [get, patch]
