# A further opt-in for Sluice's own account: a stop may delete its queues once they are empty.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-server-stops-delete
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues, localqueues]
    verbs: [delete]
  - apiGroups: [scheduling.volcano.sh]
    resources: [queues]
    verbs: [delete]
