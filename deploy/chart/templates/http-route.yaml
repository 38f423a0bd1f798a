{{- if .Values.httpRoute.enabled }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  {{- include "sluice.metadata" . | nindent 2 }}
spec:
  parentRefs:
    {{- toYaml .Values.httpRoute.parentRefs | nindent 4 }}
  hostnames: [{{ include "sluice.host" . | quote }}]
  rules:
    - matches:
        - path: { type: PathPrefix, value: {{ include "sluice.path" . | quote }} }
      {{- /* A stream is one request that never ends. Zero means no limit. */}}
      timeouts: { request: 0s }
      backendRefs:
        - { name: {{ include "sluice.name" . }}, port: {{ .Values.service.port }} }
{{- end }}
