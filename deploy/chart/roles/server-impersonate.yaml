# Opt-in for Sluice's own account, for --impersonate. Whoever holds its token can act as any administrator.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-server-impersonate
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups: ['']
    resources: [users]
    verbs: [impersonate]
  # To limit it, give this rule resourceNames, and pass the same names as --allowed-group.
  - apiGroups: ['']
    resources: [groups]
    verbs: [impersonate]
