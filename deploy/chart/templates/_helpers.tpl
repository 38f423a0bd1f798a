{{- define "sluice.name" -}}
{{ ternary .Release.Name (printf "%s-sluice" .Release.Name) (contains "sluice" .Release.Name) }}
{{- end }}

{{/* For objects without a namespace, so that two releases of one name do not share them. */}}
{{- define "sluice.clusterWideName" -}}
{{ include "sluice.name" . }}{{ if ne .Release.Namespace "sluice" }}-{{ .Release.Namespace }}{{ end }}
{{- end }}

{{- define "sluice.selector" -}}
app.kubernetes.io/name: sluice
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "sluice.labels" -}}
{{ include "sluice.selector" . }}
app.kubernetes.io/part-of: sluice
{{- end }}

{{- define "sluice.metadata" -}}
name: {{ include "sluice.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "sluice.labels" . | nindent 2 }}
{{- end }}

{{- define "sluice.host" -}}
{{ (urlParse .Values.publicUrl).hostname | lower }}
{{- end }}

{{- define "sluice.path" -}}
{{ (urlParse .Values.publicUrl).path | trimSuffix "/" | default "/" }}
{{- end }}

{{/* Takes root, name, role, subjects and, for a RoleBinding, namespace. */}}
{{- define "sluice.binding" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if .namespace }}RoleBinding{{ else }}ClusterRoleBinding{{ end }}
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "sluice.labels" .root | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ .role }}
subjects:
  {{- toYaml .subjects | nindent 2 }}
{{- end }}

{{/* The CSV files by name, in base64. */}}
{{- define "sluice.ledgerFiles" -}}
{{- $files := dict }}
{{- range $name, $text := pick (.Values.ledger | default dict) "prices" "budgets" }}
  {{- if $text }}{{ $_ := set $files (printf "%s.csv" $name) (b64enc $text) }}{{ end }}
{{- end }}
{{- toJson $files }}
{{- end }}
