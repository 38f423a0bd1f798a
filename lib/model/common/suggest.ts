import { listed } from './words';

/** How many letters must be added, dropped, changed or swapped with a neighbour. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, index) => index)];
  const at = (i: number, j: number): number => rows[i]?.[j] ?? Infinity;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(i - 2, j - 2) + 1 : Infinity;
      row.push(
        Math.min(
          at(i - 1, j) + 1,
          at(i, j - 1) + 1,
          at(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]),
          swapped,
        ),
      );
    }
  }
  return at(a.length, b.length);
}

/** The items whose names are nearest to what was typed, or else start with it. None, if no name is near. */
export function closest<Item>(typed: string, items: Item[], nameOf: (item: Item) => string): Item[] {
  const text = typed.toLowerCase();
  const most = text.length <= 4 ? 1 : 2;
  const scored = items.map((item) => {
    const name = nameOf(item);
    const edits = Math.abs(name.length - text.length) > most ? Infinity : distance(text, name);
    return { item, score: edits <= most ? edits : text && name.startsWith(text) ? most + 1 : Infinity };
  });
  const best = scored.reduce((least, { score }) => Math.min(least, score), Infinity);
  return best === Infinity ? [] : scored.filter(({ score }) => score === best).map(({ item }) => item);
}

export function didYouMean(names: string[], most: number): string[] {
  return names.length > 0 ? [`Did you mean ${listed(names, most).replace(/ and (?!\d)/, ' or ')}?`] : [];
}
