export interface ConnectionFlags {
  kubeconfig?: string | undefined;
  context?: string | undefined;
  server?: string | undefined;
  token?: string | undefined;
  cluster?: string | undefined;
  namespace?: string | undefined;
  commandNamespace?: string | undefined;
  commandTimeout?: number | undefined;
  database?: string | undefined;
  prices?: string | undefined;
}
