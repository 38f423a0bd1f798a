import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '@/scripts/steps.js';

/** The code blocks of a page, by the heading that they stand under. */
export function codeBlocksOf(page: string) {
  return new Map(
    readFileSync(path.join(ROOT, page), 'utf8')
      .split(/^#{2,} /m)
      .slice(1)
      .map((text) => [
        text.slice(0, text.indexOf('\n')),
        [...text.matchAll(/^```(\w+)\n([^]*?)^```/gm)].map(([, language, code]) => ({
          language,
          code: code!,
        })),
      ]),
  );
}
