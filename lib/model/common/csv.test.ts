import fc from 'fast-check';
import { expect, it } from 'vitest';
import { csvLine } from './csv';

function cellsOf(line: string) {
  return [...line.matchAll(/(?:"((?:[^"]|"")*)"|([^",\r\n]*))(?:,|\r\n$)/gy)].map(
    ([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare!,
  );
}

it.each([
  [['plain', 3, -1.5, true, null, undefined], 'plain,3,-1.5,true,,\r\n'],
  [['a,b', 'say "hi"', 'two\nlines', 'a;b'], '"a,b","say ""hi""","two\nlines","a;b"\r\n'],
  [['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '＝1'], "'=1+1,'+1,'-1,'@SUM(A1),' =1,'＝1\r\n"],
  [['\t=1', '\u001b[31mred', '\u0000=1'], `"'\t=1", [31mred,' =1\r\n`],
])('writes %j', (cells, line) => expect(csvLine(cells)).toBe(line));

it('keeps every cell apart and inert, and loses none of its text', () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@",;\t\r\n a1é') });
  fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), (cells) => {
      const read = cellsOf(csvLine(cells));
      expect(read.map((cell) => cell.replace(/^'/, ''))).toEqual(cells);
      expect(read.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
    }),
    { seed: 7 },
  );
});
