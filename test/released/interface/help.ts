// Reads the text of --help.

import type { Facts, Section } from './listing';

/** Each entry's term and description, with the lines of the description joined. */
function entriesOf(help: string) {
  const blocks = help.split(/\n\n+/).filter((block) => /^\S.*:\n {2}\S/.test(block));
  return blocks.flatMap((block) => {
    const [heading = '', ...rows] = block.replace(/\n {3,}/g, '  ').split('\n');
    return rows.filter(Boolean).map((row) => {
      const [term = '', ...rest] = row.trim().split(/ {2,}/);
      return { isArgument: heading === 'Arguments:', term, description: rest.join(' ') };
    });
  });
}

function notesOf(description: string): Facts {
  const choices = /choices: ((?:"[^"]*"(?:, )?)+)/.exec(description)?.[1];
  // A default in words, such as "the current one", may be reworded, and a switch is off unless it says so.
  const preset = /default: ("[^"]*"|\d+|true)[,)]/.exec(description)?.[1];
  const variable = /env: (\w+)/.exec(description)?.[1];
  return {
    ...(choices && { values: [...choices.matchAll(/"([^"]*)"/g)].map(([, choice]) => choice!) }),
    ...(preset && { default: [preset] }),
    ...(variable && { env: [variable] }),
  };
}

export function subcommandsOf(help: string) {
  return entriesOf(help)
    .filter(({ isArgument, term }) => !isArgument && !term.startsWith('-'))
    .map(({ term }) => /^[\w-]+/.exec(term)![0])
    .filter((name) => name !== 'help');
}

/** One command's names, arguments and flags. Arguments go by position, since nobody types their names. */
export function readHelp(help: string): Section {
  const entries = entriesOf(help);
  const usage = /^Usage: (.*)/.exec(help)?.[1]?.split(' ') ?? [];
  const section: Section = { names: { any: usage.findLast((word) => /^\w/.test(word))?.split('|') ?? [] } };
  const positions = usage.filter((word) => /^[<[]/.test(word) && word !== '[options]');
  for (const [index, word] of positions.entries()) {
    const name = word.replace(/[<>[\].]/g, '');
    section[`argument:${index + 1}`] = {
      ...(word.startsWith('<') && { required: [] }),
      ...(word.includes('...') && { repeats: [] }),
      ...notesOf(entries.find(({ isArgument, term }) => isArgument && term === name)?.description ?? ''),
    };
  }
  for (const { term, description } of entries.filter((entry) => entry.term.startsWith('-'))) {
    const takes = term.includes('<') ? ['value'] : term.includes('[') ? ['value', 'nothing'] : ['nothing'];
    const [flag = '', ...short] = term.match(/(?<![\w-])--?[\w-]+/g)!.reverse();
    section[flag] = { ...(short.length > 0 && { short }), takes, ...notesOf(description) };
  }
  return section;
}
