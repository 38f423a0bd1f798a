// Finds, reads and merges kubeconfig files as kubectl does.

import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { SetupError } from '@/lib/model/common/setup-error';
import { messageOf } from './errors';

const SECTIONS = { clusters: 'cluster', users: 'user', contexts: 'context' } as const;
const FILE_FIELDS = ['certificate-authority', 'client-certificate', 'client-key', 'tokenFile'];

const entries = z.array(z.looseObject({ name: z.coerce.string() })).nullish();
const fileSchema = z.object({
  'current-context': z.coerce.string().nullish(),
  clusters: entries,
  users: entries,
  contexts: entries,
});

export type Fields = Record<string, unknown>;

/** A cluster, user or context, and the file that defines it. */
export interface Entry {
  name: string;
  file: string;
  fields: Fields;
}

export type Merged = Record<keyof typeof SECTIONS, Map<string, Entry>> & { current?: string };

function decode(bytes: Buffer): string {
  // Windows PowerShell redirects output as UTF-16.
  const utf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  // A lone carriage return ends a line for kubectl, but not for our parser.
  return new TextDecoder(utf16 ? 'utf-16le' : 'utf-8').decode(bytes).replace(/\r\n?/g, '\n');
}

function readFile(file: string): z.infer<typeof fileSchema> {
  let document: unknown;
  try {
    document = parse(decode(readFileSync(file)), { uniqueKeys: false, merge: true, logLevel: 'error' });
  } catch (error) {
    // Only the first line: the rest quotes the file, credentials included.
    const cause = messageOf(error).split('\n')[0]?.replace(/:$/, '');
    throw new SetupError(
      `Cannot read the kubeconfig ${file}: ${cause}.`,
      'Mend it, or name another with --kubeconfig.',
    );
  }
  const parsed = fileSchema.safeParse(document ?? {});
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new SetupError(
    `${file} is not a kubeconfig: ${issue?.path.join('.') || 'its content'} has the wrong shape.`,
    'Check it with "kubectl config view", or name another with --kubeconfig.',
  );
}

function withAbsolutePaths(fields: Fields, folder: string): Fields {
  const resolved = { ...fields };
  for (const field of FILE_FIELDS) {
    const value = fields[field];
    if (typeof value === 'string' && value) resolved[field] = path.resolve(folder, value);
  }
  const exec = fields.exec as { command?: unknown } | null | undefined;
  if (typeof exec?.command === 'string' && exec.command.includes(path.sep)) {
    resolved.exec = { ...exec, command: path.resolve(folder, exec.command) };
  }
  return resolved;
}

/** As kubectl merges: the first file to set a name wins. */
export function merge(files: string[]): Merged {
  const merged: Merged = { clusters: new Map(), users: new Map(), contexts: new Map() };
  for (const file of files) {
    const content = readFile(file);
    merged.current ||= content['current-context'] ?? undefined;
    for (const section of ['clusters', 'users', 'contexts'] as const) {
      for (const entry of content[section] ?? []) {
        if (merged[section].has(entry.name)) continue;
        const fields = { ...(entry[SECTIONS[section]] as Fields | undefined) };
        merged[section].set(entry.name, {
          name: entry.name,
          file,
          fields: withAbsolutePaths(fields, path.dirname(file)),
        });
      }
    }
  }
  return merged;
}

export function existingFiles(list: string, origin: string): string[] {
  const named = list
    .split(path.delimiter)
    .filter(Boolean)
    .map((file) => path.resolve(file.replace(/^~(?=[/\\])/, homedir())));
  const files = [...new Set(named)].filter((file) => existsSync(file));
  if (files.length > 0) return files;
  throw new SetupError(
    `${origin} names ${named.join(', ')}, which does not exist.`,
    'Correct the path, or try "npm run demo" to look around without a cluster.',
  );
}
