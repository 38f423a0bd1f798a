# Opt-in for Sluice's own account: it puts timed changes of quota back.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-server-quota
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues, cohorts]
    verbs: [get, patch]
  - apiGroups: [scheduling.volcano.sh]
    resources: [queues]
    verbs: [get, patch]
