import { checkAuthSettings } from '@/lib/auth/check-settings';
import { AUTH_DEFAULTS, type AuthSettings } from '@/lib/auth/settings';
import type { LedgerSettings } from '@/lib/ledger/settings';
import { SetupError } from '@/lib/model/common/setup-error';

/** docs/reference/settings.md describes each of these. */
export interface Settings extends Partial<AuthSettings>, Partial<LedgerSettings> {
  kubeconfig?: string | undefined;
  context: string[];
  namespace: string[];
  clusterName?: string | undefined;
  host: string;
  port: number;
  auth: AuthSettings['auth'];
  readOnly: boolean;
  commandNamespace: string;
  commandTimeout: number;
  leaseNamespace?: string | undefined;
  logLevel: string;
  apiOnly: boolean;
  webhooks?: string;
  demo?: boolean;
}

/** Throws for a combination that would be unsafe or meaningless. */
export function checkSettings(settings: Settings): void {
  const { clusterName, context } = settings;
  checkAuthSettings({ ...AUTH_DEFAULTS, ...settings });
  if (clusterName && context.length > 1) {
    throw new SetupError(
      '--cluster-name names one cluster, but several contexts were given.',
      'Leave it out: each cluster takes the name of its context.',
    );
  }
}
