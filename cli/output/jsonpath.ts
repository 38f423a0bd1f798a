// kubectl's `-o jsonpath=TEMPLATE` and `-o custom-columns=SPEC`.

import { InvalidArgumentError } from 'commander';
import { JSONPath } from 'jsonpath-plus';
import { Failure } from '../failure';
import { plain } from './terminal';

export type Template = (string | { path: string; each?: Template })[];

export interface CustomColumn {
  heading: string;
  path: string;
}

/** Text, or an expression in braces. A quoted string may hold a brace. */
const PART = /\{\s*((?:"(?:\\.|[^"\\])*"|'[^']*'|[^{}"'])*)\}|[^{]+/gy;

/** kubectl escapes a dot in a key, as in `.requests.nvidia\.com/gpu`. */
function pathOf(text: string): string {
  if (!/^[$@.[]/.test(text) || text.split('[').length !== text.split(']').length)
    throw new InvalidArgumentError(`"${text}" is not a path such as .name or .workloads[*].name.`);
  return `$${text.replace(/^[$@]|^\.$/, '')}`
    .replace(/\.((?:[^.[\\]*\\\.)+[^.[\\]*)/g, "['$1']")
    .replaceAll('\\.', '.');
}

function quoted(text: string): string {
  try {
    return JSON.parse(`"${text.slice(1, -1)}"`) as string;
  } catch {
    throw new InvalidArgumentError(`${text} is not a quoted string.`);
  }
}

export function parseTemplate(text: string): Template {
  const parts = [...text.matchAll(PART)];
  if (parts.map(([part]) => part).join('') !== text) throw new InvalidArgumentError('A { is not closed.');
  const whole: Template = [];
  const open = [whole];
  for (const [part, inBraces] of parts) {
    const expression = inBraces?.trim();
    const into = open.at(-1) ?? whole;
    if (expression === undefined) into.push(part);
    else if (/^["']/.test(expression)) into.push(quoted(expression));
    else if (expression === 'end') {
      if (open.pop() === whole) throw new InvalidArgumentError('An {end} has no {range}.');
    } else if (expression.startsWith('range ')) {
      const each: Template = [];
      into.push({ path: pathOf(expression.slice('range '.length).trim()), each });
      open.push(each);
    } else into.push({ path: pathOf(expression) });
  }
  if (open.length > 1) throw new InvalidArgumentError('A {range} has no {end}.');
  return whole;
}

export function parseColumns(spec: string): CustomColumn[] {
  return spec.split(',').map((column) => {
    const [, heading, path] = /^\s*([^:]+):\s*\{?([^{}]+?)\}?\s*$/.exec(column) ?? [];
    if (!heading || !path)
      throw new InvalidArgumentError('Each column is HEADING:PATH, such as STATE:.state.');
    return { heading, path: pathOf(/^\w/.test(path) ? `.${path}` : path) };
  });
}

function select(path: string, json: unknown): unknown[] {
  if (path === '$') return [json];
  try {
    return JSONPath<unknown[] | undefined>({ path, json: json as object, ignoreEvalErrors: true }) ?? [];
  } catch (error) {
    throw new Failure('usage', `--output: ${path.slice(1)} cannot be read: ${(error as Error).message}`);
  }
}

function textsAt(path: string, json: unknown): string[] {
  return select(path, json).map((value) => plain(typeof value === 'string' ? value : JSON.stringify(value)));
}

/** Only the template's own text can hold a line end or a tab. */
export function fill(template: Template, json: unknown): string {
  const texts = template.map((part) => {
    if (typeof part === 'string') return part;
    const { path, each } = part;
    return each
      ? select(path, json)
          .map((item) => fill(each, item))
          .join('')
      : textsAt(path, json).join(' ');
  });
  return texts.join('');
}

export function customCells(columns: CustomColumn[], json: object): string[] {
  return columns.map(({ path }) => textsAt(path, json).join() || '<none>');
}
