// Each release has a folder in pins/, which only `npm run pin` writes.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseAllDocuments } from 'yaml';
import { formatListing, type Listing, parseListing } from './interface/listing';
import { DOWNTIME_MS } from './stored/scene';
import { readObjects, type Stored } from './stored/snapshot';

const FOLDER = path.join(import.meta.dirname, 'pins');

type Part = 'http' | 'commands' | 'exit-codes' | 'chart';

export function writePin(
  commit: string,
  pin: { listings: Record<Part, Listing>; addOns: string; objects: string },
) {
  const folder = path.join(FOLDER, commit);
  const write = (file: string, text: string) => writeFileSync(path.join(folder, file), text);
  mkdirSync(folder, { recursive: true });
  for (const [part, listing] of Object.entries(pin.listings)) write(`${part}.txt`, formatListing(listing));
  write('add-ons.yaml', pin.addOns);
  write('objects.jsonl', pin.objects);
  return folder;
}

export function readPins() {
  return readdirSync(FOLDER).map((commit) => {
    const read = (file: string) => readFileSync(path.join(FOLDER, commit, file), 'utf8');
    return {
      commit,
      listing: (part: Part) => parseListing(read(`${part}.txt`)),
      addOns: parseAllDocuments(read('add-ons.yaml')).map((document) => document.toJS() as Stored),
      objects: readObjects(read('objects.jsonl'), DOWNTIME_MS),
    };
  });
}
