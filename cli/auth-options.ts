import type { Option } from 'commander';
import { AUTH_DEFAULTS, OIDC_AUTH_METHODS } from '@/lib/auth/settings';
import { repeated, setting, wholeNumber } from './options';

/** A value from a Secret or a file often ends in a newline. */
function trimmed(flags: string, description: string): Option {
  return setting(flags, description).argParser((value) => value.trim());
}

function list(flags: string, description: string, otherwise: string): Option {
  return setting(flags, `${description}; it can repeat`).argParser(repeated).default([], otherwise);
}

/** Secrets belong in their variables, because other users of the machine can read a command line. */
export function authOptions(): Option[] {
  const options = [
    trimmed('--public-url <url>', 'the address at which browsers reach Sluice'),
    setting('--allow-plain-http', 'allow sessions over unencrypted HTTP beyond this machine'),
    trimmed('--session-secret <text>', 'encrypts sessions; the same on every replica'),
    trimmed('--previous-session-secret <text>', 'still opens sessions, while the secret is being changed'),
    setting('--session-hours <number>', 'how long a session lasts at most')
      .argParser(wholeNumber(1, 720))
      .default(AUTH_DEFAULTS.sessionHours),
    trimmed(
      '--sign-out-url <url>',
      "where a browser goes after signing out, to end the provider's or proxy's session",
    ),
    setting('--hide-shared-queues', 'show tenants nothing of the shared queue behind their own'),
    setting('--reviews-per-second <number>', 'the most access reviews that Sluice asks of one cluster')
      .argParser(wholeNumber(1, 10_000))
      .default(AUTH_DEFAULTS.reviewsPerSecond),
    list(
      '--identity-cluster <name>',
      "a cluster in which the provider's or proxy's users hold",
      'the only one',
    ),
    setting('--impersonate', "write in users' names by impersonating them"),
    list('--allowed-group <name>', 'a group that counts, prefix included', 'all'),
    setting('--user-prefix <text>', "goes before a user's name from a claim or header"),
    setting('--group-prefix <text>', "goes before a group's name from a claim or header"),
    trimmed('--oidc-issuer <url>', "the provider's issuer"),
    trimmed('--oidc-client-id <id>', "Sluice's client at the provider"),
    trimmed('--oidc-client-secret <text>', "that client's secret, unless it is a public one"),
    setting(
      '--oidc-auth-method <method>',
      "how that secret is sent; otherwise by the provider's metadata",
    ).choices(OIDC_AUTH_METHODS),
    list(
      '--oidc-scope <scope>',
      'a scope to ask for beside openid',
      'the usual ones that the provider offers',
    ),
    trimmed('--oidc-prompt <value>', 'the prompt to ask for, such as consent'),
    trimmed('--oidc-user-claim <claim>', "the claim with the user's name").default(
      AUTH_DEFAULTS.oidcUserClaim,
    ),
    trimmed('--oidc-groups-claim <claim>', "the claim with the user's groups").default(
      AUTH_DEFAULTS.oidcGroupsClaim,
    ),
    trimmed('--proxy-secret <text>', 'what the proxy sends to prove that it is the proxy'),
    setting('--proxy-on-loopback', 'believe the headers of a sidecar, without a secret'),
    trimmed('--proxy-user-header <name>', "the header with the user's name").default(
      AUTH_DEFAULTS.proxyUserHeader,
    ),
    trimmed('--proxy-groups-header <name>', "the header with the user's groups").default(
      AUTH_DEFAULTS.proxyGroupsHeader,
    ),
  ];
  return options.map((option) => option.helpGroup('Sign-in:'));
}
