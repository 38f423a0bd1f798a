/** The ways to send a client secret, the preferred one first. */
export const OIDC_AUTH_METHODS = ['client_secret_basic', 'client_secret_post', 'client_secret_jwt'] as const;
export type OidcAuthMethod = (typeof OIDC_AUTH_METHODS)[number];

/** docs/operate/sign-in.md describes each of these. */
export interface AuthSettings {
  auth: 'local' | 'token' | 'oidc' | 'proxy';
  readOnly: boolean;
  publicUrl?: string | undefined;
  allowPlainHttp: boolean;
  sessionSecret?: string | undefined;
  previousSessionSecret?: string | undefined;
  sessionHours: number;
  signOutUrl?: string | undefined;
  hideSharedQueues: boolean;
  reviewsPerSecond: number;
  identityCluster: string[];
  impersonate: boolean;
  allowedGroup: string[];
  userPrefix: string;
  groupPrefix: string;
  oidcIssuer?: string | undefined;
  oidcClientId?: string | undefined;
  oidcClientSecret?: string | undefined;
  oidcAuthMethod?: OidcAuthMethod | undefined;
  oidcScope: string[];
  oidcPrompt?: string | undefined;
  oidcUserClaim: string;
  oidcGroupsClaim: string;
  proxySecret?: string | undefined;
  proxyOnLoopback: boolean;
  proxyUserHeader: string;
  proxyGroupsHeader: string;
}

export const AUTH_DEFAULTS: AuthSettings = {
  auth: 'local',
  readOnly: false,
  allowPlainHttp: false,
  sessionHours: 12,
  hideSharedQueues: false,
  reviewsPerSecond: 100,
  identityCluster: [],
  impersonate: false,
  allowedGroup: [],
  userPrefix: '',
  groupPrefix: '',
  oidcScope: [],
  oidcUserClaim: 'email',
  oidcGroupsClaim: 'groups',
  proxyOnLoopback: false,
  proxyUserHeader: 'X-Forwarded-User',
  proxyGroupsHeader: 'X-Forwarded-Groups',
};

/** If so, the API server identifies the user from the ID token. Otherwise Sluice reads the claims. */
export function passesIdToken({ auth, impersonate, readOnly }: AuthSettings): boolean {
  return auth === 'oidc' && !impersonate && !readOnly;
}
