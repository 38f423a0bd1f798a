// A file that a flag names, and its text.

import { isUtf8 } from 'node:buffer';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { SetupError } from '@/lib/model/common/setup-error';
import { formatFigure } from '@/lib/model/common/words';

export interface InputFile {
  /** How messages name it. */
  name: string;
  bytes: Uint8Array;
}

function tooLarge(name: string, maxBytes: number): SetupError {
  return new SetupError(
    `${name} is larger than ${formatFigure('memory', maxBytes)}.`,
    'Name a smaller file.',
  );
}

function unreadable(name: string, error: unknown): SetupError {
  if (error instanceof SetupError) return error;
  const { code = '', message } = error as NodeJS.ErrnoException;
  const cause = { ENOENT: 'does not exist', EISDIR: 'is not a file' }[code] ?? `cannot be read: ${message}`;
  return new SetupError(`${name} ${cause}.`, 'Check the path.');
}

/** For a server's settings, where a pipe would hold up the start. */
export function readRegularFile(flag: string, file: string, maxBytes: number): InputFile {
  const name = `${flag} ${file}`;
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new SetupError(`${name} is not a file.`, 'Check the path.');
    if (stats.size > maxBytes) throw tooLarge(name, maxBytes);
    return { name, bytes: readFileSync(file) };
  } catch (error) {
    throw unreadable(name, error);
  }
}

/** `-` is standard input. Undefined as soon as there is more than `maxBytes`. */
export async function readAtMost(file: string, maxBytes: number): Promise<Buffer | undefined> {
  const stream: AsyncIterable<Buffer> = file === '-' ? process.stdin : createReadStream(file);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    if ((size += chunk.length) > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readFileOrPipe(flag: string, file: string, maxBytes: number): Promise<InputFile> {
  const name = `${flag} ${file}`;
  const bytes = await readAtMost(file, maxBytes).catch((error: unknown) => {
    throw unreadable(name, error);
  });
  if (!bytes) throw tooLarge(name, maxBytes);
  return { name, bytes };
}

/** With `\n` for every kind of line end. `guessed`: the bytes are not Unicode, and were taken for Windows-1252. */
export function textOf({ name, bytes }: InputFile, format: string): { text: string; guessed: boolean } {
  const guessed = !getBOMEncoding(bytes) && !isUtf8(bytes);
  const text = legacyHookDecode(bytes, guessed ? 'windows-1252' : 'utf-8').replace(/\r{0,2}\n|\r/g, '\n');
  if (text.includes('\0'))
    throw new SetupError(`${name} is not text that Sluice can read.`, `Save it as ${format} in UTF-8.`);
  return { text, guessed };
}
