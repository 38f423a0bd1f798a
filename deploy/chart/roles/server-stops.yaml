# Opt-in for Sluice's own account: it carries out timed stops, and their schedules.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-server-stops
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  - apiGroups: [sluice.dev]
    resources: [queuestops, queuestopschedules]
    verbs: [create, patch, delete]
  - apiGroups: [sluice.dev]
    resources: [queuestops/status, queuestopschedules/status]
    verbs: [patch]
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues, localqueues]
    verbs: [get, patch]
  - apiGroups: [kueue.x-k8s.io]
    resources: [workloads]
    verbs: [patch]
  - apiGroups: [scheduling.volcano.sh]
    resources: [queues]
    verbs: [get]
  - apiGroups: [bus.volcano.sh]
    resources: [commands]
    verbs: [get, create, delete]
