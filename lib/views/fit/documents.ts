// From the text of a manifest to its objects, as kubectl reads it.

import {
  Composer,
  type CST,
  type Document,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  type Tags,
  visit,
} from 'yaml';
import { messageOf } from '@/lib/kube/errors';
import { isObject } from '@/lib/kube/lenient';
import { inSlices } from '@/lib/kube/slices';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import { oneLine } from '@/lib/model/common/words';
import { Field, quote } from '@/lib/schedulers/shared/owners/field';

const CAUSE_LENGTH = 200;

/** kubectl reads YAML 1.1, but leaves dates and times as text. */
function withoutTimes(tags: Tags): Tags {
  return tags.filter(
    (one) => typeof one === 'string' || !(one.tag.endsWith(':timestamp') || one.format === 'TIME'),
  );
}

function invalid(cause: string, line?: number): Problem {
  const words = oneLine(cause).slice(0, CAUSE_LENGTH).replace(/\.$/, '');
  return new Problem(
    'badRequest',
    `The manifest is not valid YAML or JSON${line ? ` at line ${line}` : ''}: ${words}.`,
  );
}

function valueOf(document: Document.Parsed, lineOf: (offset: number) => number): unknown {
  const [error] = document.errors;
  if (error) throw invalid(error.message, lineOf(error.pos[0]));
  visit(document, {
    // The library's own check for repeated keys takes quadratic time.
    Map(_key, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value))
          throw invalid(
            `the key ${quote(key.value)} is repeated. Put --- between objects`,
            lineOf(key.range?.[0] ?? 0),
          );
        seen.add(key.value);
      }
    },
    // YAML 1.1 takes "." and "e2" for numbers, and kubectl does not.
    Scalar(_key, node) {
      if (Number.isNaN(node.value)) node.value = node.source;
    },
  });
  // Through JSON, which is how it is sent, and which refuses an alias that contains itself.
  return JSON.parse(JSON.stringify(document.toJS()));
}

/** What comes along when a manifest is copied from a page. The parser's own words would not name it. */
function pastingFault(text: string): Problem | undefined {
  const lines = text.split('\n');
  const fence = lines.findIndex((line) => line.startsWith('```'));
  if (fence >= 0) return invalid('remove the Markdown fence', fence + 1);
  const space = lines.findIndex((line) => /^ *\u00a0|[:-]\u00a0/.test(line));
  return space < 0 ? undefined : invalid('replace the no-break spaces with plain ones', space + 1);
}

async function parse(text: string): Promise<unknown[]> {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const parser = new Parser(lines.addNewLine);
  const composer = new Composer({
    version: '1.1',
    customTags: withoutTimes,
    uniqueKeys: false,
    logLevel: 'error',
  });
  const tokens: CST.Token[] = [];
  const values: unknown[] = [];
  try {
    await inSlices(new Lexer().lex(text), (lexeme) => void tokens.push(...parser.next(lexeme)));
    await inSlices(composer.compose([...tokens, ...parser.end()], true, text.length), (document) => {
      values.push(valueOf(document, (offset) => lines.linePos(offset).line));
    });
  } catch (error) {
    throw pastingFault(text) ?? (error instanceof Problem ? error : invalid(messageOf(error)));
  }
  return values;
}

function fieldOf(value: unknown, index: number): Field {
  const numbered = new Field(value, `Document ${index + 1}`);
  if (!isObject(value)) throw numbered.fault('is not a Kubernetes object');
  const missing = ['apiVersion', 'kind'].find((key) => !numbered.at(key).text());
  if (missing) throw numbered.at(missing).fault('is missing');
  const title = [numbered.at('kind').text(), nameOf(numbered)].filter(Boolean).join(' ');
  return new Field({ ...value, metadata: numbered.at('metadata').object() }, title.slice(0, CAUSE_LENGTH));
}

export function nameOf(document: Field): string | undefined {
  return document.at('metadata', 'name').text() ?? document.at('metadata', 'generateName').text();
}

/** Each object, also those of a `List`. Every one has an `apiVersion` and a `kind`. */
export async function readDocuments(
  manifest: string | object,
  maxBytes: number = LIMITS.fitManifestBytes,
): Promise<Field[]> {
  const text = typeof manifest === 'string' ? manifest : JSON.stringify(manifest);
  if (Buffer.byteLength(text) > maxBytes)
    throw new Problem('tooLarge', `A manifest may have at most ${maxBytes / 1024} KiB.`);
  const values = (await parse(text.replace(/\r\n?/g, '\n')))
    .filter((value) => value !== null)
    .flatMap((value) => (isObject(value) && value.kind === 'List' ? value.items : value));
  if (values.length === 0) throw new Problem('badRequest', 'The manifest is empty.');
  return values.map(fieldOf);
}
