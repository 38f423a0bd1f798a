// All output goes through here to be sanitized, because much of it is text that other people wrote.

import { createInterface } from 'node:readline';

// Control characters drive a terminal, and the others reorder what it shows.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const CLEAR_LINE = '\r\x1b[K';

let progressShown = false;

export function plain(text: string): string {
  return text.replace(UNSAFE, ' ');
}

/** For JSON and YAML, which mean the same with these escaped. Their writers leave DEL and the C1 controls as they are. */
export function escaped(document: string): string {
  return document.replace(UNSAFE, (character) =>
    character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** One line that overwrites itself on a terminal. A pipe gets nothing. With no text, it clears the line. */
export function progress(text: string = ''): void {
  const { isTTY, columns } = process.stderr;
  if (!isTTY || process.env.TERM === 'dumb' || !(text || progressShown)) return;
  process.stderr.write(CLEAR_LINE + plain(text).slice(0, (columns || 80) - 1));
  progressShown = text !== '';
}

function write(stream: NodeJS.WriteStream, lines: string[]): void {
  progress();
  stream.write(lines.map((line) => `${plain(line).trimEnd()}\n`).join(''));
}

/** The answer, on standard output. */
export function say(...lines: string[]): void {
  write(process.stdout, lines);
}

/** For more lines than a call takes arguments. */
export function sayAll(lines: string[]): void {
  write(process.stdout, lines);
}

/** For text that the user laid out, in which the values are already sanitized. */
export function sayVerbatim(text: string): void {
  progress();
  process.stdout.write(text);
}

/** Whatever is not the answer, on standard error. */
export function note(...lines: string[]): void {
  write(process.stderr, lines);
}

export function canAsk(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** Resolves to nothing when the input ends or `signal` aborts. */
export function ask(question: string, signal: AbortSignal): Promise<string> {
  progress();
  // Not in raw mode, so that Ctrl+C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(plain(question));
  return new Promise<string>((resolve) => {
    lines.once('line', (line) => resolve(line.trim()));
    lines.once('close', () => resolve(''));
  }).finally(() => lines.close());
}
