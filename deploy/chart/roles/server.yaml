# What Sluice's own account always needs. It changes nothing. Bind it with a ClusterRoleBinding.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: sluice-server
  labels:
    app.kubernetes.io/part-of: sluice
rules:
  # Who is asking, and what they may do.
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues, localqueues, workloads, admissionchecks]
    verbs: [list, watch]
  # Who shares quota, and where a manager sends work. The Secrets with the workers' kubeconfigs are not needed.
  - apiGroups: [kueue.x-k8s.io]
    resources: [cohorts, multikueueconfigs, multikueueclusters]
    verbs: [list, watch]
  # Why work waits, and its place in line.
  - apiGroups: [kueue.x-k8s.io]
    resources: [resourceflavors, workloadpriorityclasses]
    verbs: [list, watch]
  - apiGroups: ['']
    resources: [namespaces]
    verbs: [list, watch]
  - apiGroups: [visibility.kueue.x-k8s.io]
    resources: [clusterqueues/pendingworkloads]
    verbs: [get]
  - apiGroups: [scheduling.volcano.sh]
    resources: [queues, podgroups]
    verbs: [list, watch]
  - apiGroups: [batch.volcano.sh]
    resources: [jobs]
    verbs: [list, watch]
  - apiGroups: [bus.volcano.sh]
    resources: [commands]
    verbs: [list, watch]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [list, watch]
  - apiGroups: [sluice.dev]
    resources: [queueactions, queuestops]
    verbs: [get, list, watch]
  # Whether Close is enforced on Kueue.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
    verbs: [list, watch]
  # Only in namespaces under a drain, to tell when the hardware is free.
  - apiGroups: ['']
    resources: [pods]
    verbs: [list, watch]
