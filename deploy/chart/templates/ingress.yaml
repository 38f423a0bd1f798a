{{- if .Values.ingress.enabled }}
{{- /* Events pass at once, an action may be followed for ten minutes, and a session's cookies can be large. */}}
{{- $streamSafe := dict
  "nginx.ingress.kubernetes.io/proxy-buffering" "off"
  "nginx.ingress.kubernetes.io/proxy-read-timeout" "3600"
  "nginx.ingress.kubernetes.io/proxy-buffer-size" "64k"
}}
{{- $annotations := mergeOverwrite $streamSafe .Values.ingress.annotations }}
{{- /* nginx refuses less than one buffer, and ingress-nginx 1.13.0 sets 8k: https://github.com/kubernetes/ingress-nginx/issues/13598 */}}
{{- $busy := dict "nginx.ingress.kubernetes.io/proxy-busy-buffers-size" (get $annotations "nginx.ingress.kubernetes.io/proxy-buffer-size") }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "sluice.metadata" . | nindent 2 }}
  annotations:
    {{- mergeOverwrite $busy $annotations | toYaml | nindent 4 }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if hasPrefix "https:" .Values.publicUrl }}
  tls:
    - hosts: [{{ include "sluice.host" . | quote }}]
      {{- with .Values.ingress.tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  {{- end }}
  rules:
    - host: {{ include "sluice.host" . | quote }}
      http:
        paths:
          - path: {{ include "sluice.path" . | quote }}
            pathType: Prefix
            backend:
              service:
                name: {{ include "sluice.name" . }}
                port: { name: http }
{{- end }}
