{{- $name := include "sluice.clusterWideName" . }}
{{- if .Values.access.createRoles }}
{{- range ternary (list "viewer" "tenant") (list "operator" "quota-editor" "viewer" "tenant") .Values.readOnly }}
---
{{ $.Files.Get (printf "roles/%s.yaml" .) }}
{{- end }}
{{- end }}

{{- range $role, $subjects := dict "operator" .Values.access.operators "quota-editor" .Values.access.quotaEditors "viewer" .Values.access.viewers }}
{{- if $subjects }}
{{- include "sluice.binding" (dict "root" $ "name" (printf "%s-%ss" $name $role) "role" (printf "sluice-%s" $role) "subjects" $subjects) }}
{{- end }}
{{- end }}

{{- range $namespace, $subjects := .Values.access.tenants }}
{{- include "sluice.binding" (dict "root" $ "name" (printf "%s-tenants" $name) "role" "sluice-tenant" "subjects" $subjects "namespace" $namespace) }}
{{- end }}
