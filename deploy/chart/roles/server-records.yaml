# For Sluice's own account unless it is read-only: it keeps the record of each action.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-server-records
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups: [sluice.dev]
    resources: [queueactions]
    verbs: [create, patch, delete]
  - apiGroups: ['']
    resources: [events]
    verbs: [create]
  # To withdraw a Command whose deadline has passed.
  - apiGroups: [bus.volcano.sh]
    resources: [commands]
    verbs: [delete]
