import path from 'node:path';

// The same from this source file and from the bundle, which both lie one folder down.
const DIST = path.join(import.meta.dirname, '..', 'dist');

export const BUILT_PAGES = { folder: path.join(DIST, 'web') };
export const LEDGER_SCRIPT = path.join(DIST, 'ledger.js');
