import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { messageOf } from '@/lib/kube/errors';
import { readAtMost } from '@/lib/sheets/file';
import { Failure } from './failure';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

async function readManifest(file: string, maxBytes: number): Promise<string> {
  const name = file === '-' ? 'the standard input' : file;
  const unreadable = (cause: string): Failure => new Failure('usage', `Cannot read ${name}: ${cause}.`);
  // Twice the limit, because UTF-16 takes two bytes for a letter. The server has the last word.
  const bytes = await readAtMost(file, 2 * maxBytes).catch((error: NodeJS.ErrnoException) => {
    throw unreadable(CAUSES[error.code ?? ''] ?? messageOf(error));
  });
  if (!bytes) throw unreadable(`a manifest may have at most ${maxBytes / 1024} KiB`);
  return legacyHookDecode(bytes, 'utf-8');
}

/** The files as one stream of YAML documents. `-` is the standard input. */
export async function readManifests(files: string[], maxBytes: number): Promise<string> {
  return (await Promise.all([...new Set(files)].map((file) => readManifest(file, maxBytes)))).join('\n---\n');
}
