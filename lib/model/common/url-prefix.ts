import { SetupError } from './setup-error';

/** The path of the public URL, without a slash at its end. It is written into scripts, so it must be plain. */
export function urlPrefix(publicUrl: string | undefined): string {
  const prefix = publicUrl ? new URL(publicUrl).pathname.replace(/\/+$/, '') : '';
  if (/^(\/[\w.~-]+)*$/.test(prefix)) return prefix;
  throw new SetupError(
    `Sluice cannot serve under ${prefix}, the path of --public-url.`,
    'Between its slashes, use only letters, digits, and . _ ~ -',
  );
}

/** A proxy may pass the prefix on or cut it off, and probes and scrapes come without it. */
export function withoutPrefix(target: string, prefix: string): string {
  if (!prefix || !target.startsWith(prefix)) return target;
  const rest = target.slice(prefix.length);
  if (rest.startsWith('/')) return rest;
  return rest === '' || rest.startsWith('?') ? `/${rest}` : target;
}
