# Lets replicas pick a leader, and share sign-outs and refreshes. Bind it with a RoleBinding in Sluice's namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-server-leases
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, patch]
    resourceNames: [sluice-controller, sluice-sign-outs]
