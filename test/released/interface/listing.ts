// A public interface as data: sections, the names in each, and what is promised of each name.

/** Such as `{ type: ['string', 'null'], required: [] }`. */
export type Facts = Record<string, string[]>;
export type Section = Record<string, Facts>;
export type Listing = Record<string, Section>;

const escape = (text: string) => text.replace(/[%|\s]/g, encodeURIComponent);
const sorted = <T>(record: Record<string, T>) => Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));

/** One sorted line for each name, under its section's heading, which git shows above each hunk. */
export function formatListing(listing: Listing): string {
  const line = ([name, facts]: [string, Facts]) => {
    const words = Object.entries(facts).map(([fact, values]) =>
      values.length > 0 ? `${fact}=${values.map(escape).sort().join('|')}` : fact,
    );
    return `  ${[escape(name), ...words].join(' ')}\n`;
  };
  return sorted(listing)
    .map(([heading, section]) => `${heading}\n${sorted(section).map(line).join('')}`)
    .join('');
}

export function parseListing(text: string): Listing {
  const listing: Listing = {};
  let section: Section = {};
  for (const line of text.split('\n').filter(Boolean)) {
    if (!line.startsWith(' ')) {
      section = listing[line] = {};
      continue;
    }
    const [name = '', ...words] = line.trim().split(' ');
    section[decodeURIComponent(name)] = Object.fromEntries(
      words.map((word) => {
        const [fact = '', values] = word.split(/=(.*)/);
        return [fact, values?.split('|').map(decodeURIComponent) ?? []];
      }),
    );
  }
  return listing;
}
