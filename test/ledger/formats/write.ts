// Stores the scene as today's schema has it: `npx tsx test/ledger/formats/write.ts`. A stored format is never rewritten.

import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import Sqlite from 'libsql';
import { migrationsFor } from '@/lib/ledger/database/migrations';
import { startPostgres } from '../../support/postgres';
import { ENGINES } from '../engines';
import { ledgerAt } from '../past';
import { NOW, SCENE } from './scene';

const stem = path.join(import.meta.dirname, Object.keys(migrationsFor('sqlite')).at(-1)!);
const [sqlite, postgres] = [await ENGINES.sqlite(), await startPostgres()];
const [file, url] = [await sqlite.create(), await postgres.newDatabase()];
for (const address of [file, url]) {
  const ledger = ledgerAt(address, NOW);
  await ledger.record(SCENE);
  await ledger.upkeep('packing');
  await ledger.service.close();
}
new Sqlite(file).prepare('vacuum into ?').run(`${file}.copy`);
writeFileSync(`${stem}.sqlite.gz`, gzipSync(readFileSync(`${file}.copy`)), { flag: 'wx' });
rmSync(`${file}.copy`);
const dump = execFileSync(path.join(postgres.bin, 'pg_dump'), ['--inserts', '--no-owner', url], {
  encoding: 'utf8',
});
// Without its comments, and the lines that only psql understands.
writeFileSync(`${stem}.postgres.sql`, dump.replace(/^(--|\\|SET ).*\n|^\n/gm, ''), { flag: 'wx' });
await Promise.all([sqlite.stop(), postgres.stop()]);
