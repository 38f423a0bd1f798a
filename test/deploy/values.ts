export const OIDC = { mode: 'oidc', oidc: { issuer: 'https://id.example.com', clientId: 'sluice' } };

/** Each optional object that Kubernetes itself defines, and each pod setting. */
export const BUILT_IN_EXTRAS = {
  publicUrl: 'https://example.com:8443/tools/sluice/',
  clusterName: 'gpu: east',
  image: { repository: 'sluice', tag: 'mine', pullSecrets: ['pull'] },
  ingress: { enabled: true, className: 'nginx', tlsSecret: 'tls' },
  networkPolicy: {
    enabled: true,
    from: [{ namespaceSelector: { matchLabels: { edge: 'yes' } } }],
    egress: [{ ports: [{ port: 443 }] }],
  },
  service: { annotations: { note: 'on' } },
  monitoring: { dashboard: true },
  extraArgs: ['--session-hours=8'],
  extraEnv: [{ name: 'TZ', value: 'UTC' }],
  extraVolumes: [{ name: 'ca', configMap: { name: 'ca' } }],
  extraVolumeMounts: [{ name: 'ca', mountPath: '/ca' }],
  podLabels: { team: 'platform' },
  podAnnotations: { note: 'on' },
  priorityClassName: 'high',
  nodeSelector: { pool: 'system' },
  tolerations: [{ key: 'system', operator: 'Exists' }],
};

export const LEDGER = {
  databaseSecret: 'ledger',
  databaseSecretKey: 'uri',
  retentionDays: 90,
  userKeys: ['example.com/user'],
  labels: ['team', 'example.com/grant'],
  prices: 'resource;price;currency\ncpu;0,04;€\n',
  budgets: 'queue,amount,unit\nresearch,100,EUR\n',
  budgetTimeZone: 'Europe/Oslo',
};
