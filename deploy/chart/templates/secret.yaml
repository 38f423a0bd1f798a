{{- if not .Values.auth.existingSecret }}
{{- /* An upgrade keeps the keys, and so everyone's session. */}}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (include "sluice.name" .)).data | default dict }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "sluice.metadata" . | nindent 2 }}
data:
  {{- range list "session-secret" "proxy-secret" }}
  {{ . }}: {{ get $kept . | default (randAlphaNum 48 | b64enc) }}
  {{- end }}
{{- end }}
