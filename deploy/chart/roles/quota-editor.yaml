# Changes quota and creates queues. Bind it with a ClusterRoleBinding, beside sluice-viewer or sluice-operator.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-quota-editor
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues, cohorts]
    verbs: [get, list, watch, create, patch]
  - apiGroups: [kueue.x-k8s.io]
    resources: [localqueues]
    verbs: [get, create]
  - apiGroups: [scheduling.volcano.sh]
    resources: [queues]
    verbs: [get, list, watch, create, patch]
