import path from 'node:path';
import envPaths from 'env-paths';
import { SetupError } from '@/lib/model/common/setup-error';

export interface Location {
  engine: 'sqlite' | 'postgres';
  /** A file's path or a URL, which may hold a password. */
  address: string;
  /** Safe to show and to log. */
  shown: string;
}

/**
 * Reads `--database`. Undefined for none. In a pod that is the default, because a file there would be lost at each
 * restart, and would differ between replicas.
 */
export function locationOf(setting: string | undefined, inPod: boolean): Location | undefined {
  const given = setting?.trim();
  if (given === undefined ? inPod : given.toLowerCase() === 'none') return undefined;
  if (given && /^postgres(ql)?:\/\//i.test(given)) {
    // A URL for a Unix socket has no host.
    const url = URL.parse(given) ?? URL.parse(given.replace('@/', '@localhost/'));
    if (url) return { engine: 'postgres', address: given, shown: `PostgreSQL at ${url.host}${url.pathname}` };
    throw new SetupError(
      '--database is not a valid URL.',
      'Percent-encode any @, /, # or ? in its password.',
    );
  }
  if (given && (/^[a-z][a-z0-9+.-]+:/i.test(given) || /\b(host|dbname|password)=|^:memory:$/.test(given)))
    throw new SetupError(
      '--database is neither a file nor PostgreSQL.',
      "Give a file's path, a postgres:// URL, or none.",
    );
  const file = path.resolve(given ?? path.join(envPaths('sluice', { suffix: '' }).data, 'ledger.db'));
  return { engine: 'sqlite', address: file, shown: file };
}
