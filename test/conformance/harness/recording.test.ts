import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, it } from 'vitest';
import { type Checkpoints, Recorder, type RecorderMode, RecordingMismatch } from './recording';
import { nearestRecorded } from './releases';

const folder = mkdtempSync(join(tmpdir(), 'sluice-recording-'));
const file = join(folder, 'case.yaml');
const SEEN = { closing: { state: 'Closing', waiting: 1 }, closed: { state: 'Closed' } };

beforeEach(() => rmSync(file, { force: true }));
afterAll(() => rmSync(folder, { recursive: true }));

function run(mode: RecorderMode, checkpoints: Checkpoints = SEEN, repeats?: number) {
  const recorder = new Recorder(file, mode, repeats);
  for (const [label, observed] of Object.entries(checkpoints)) recorder.checkpoint(label, observed);
  recorder.finish();
}

it.each(['hold', 'confirm'] as const)('fails a missing or empty recording in %s mode', (mode) => {
  expect(() => run(mode)).toThrow('missing or empty');
  expect(existsSync(file)).toBe(false);
  for (const text of ['', 'checkpoints: {}']) {
    writeFileSync(file, text);
    expect(() => run(mode)).toThrow('missing or empty');
  }
});

it.each(['confirm', 'record'] as const)(
  'counts a recording once a real run in %s mode matches it',
  (mode) => {
    run('record');
    expect(() => run('hold')).toThrow('awaits a second real run');
    run(mode);
    expect(() => run('hold')).not.toThrow();
  },
);

it('starts over when a new recording differs', () => {
  run('record');
  run('confirm');
  run('record', { ...SEEN, closed: { state: 'Open' } });
  expect(() => run('hold')).toThrow('awaits a second real run');
});

it.each([
  ['another value', { ...SEEN, closed: { state: 'Open' } }],
  ['a skipped checkpoint', { closing: SEEN.closing }],
  ['a further checkpoint', { ...SEEN, open: { state: 'Open' } }],
])('fails on %s and leaves the file alone', (_, checkpoints) => {
  run('record');
  const before = readFileSync(file, 'utf8');
  expect(() => run('confirm', checkpoints)).toThrow(RecordingMismatch);
  expect(readFileSync(file, 'utf8')).toBe(before);
  run('confirm');
  expect(() => run('hold', checkpoints)).toThrow(RecordingMismatch);
});

it('lets a case that races differ in as many checkpoints as it allows, and keeps the first run', () => {
  const other = { ...SEEN, closed: { state: 'Open' } };
  run('record');
  expect(() => run('confirm', { ...other, closing: { state: 'Open' } }, 0.5)).toThrow(RecordingMismatch);
  expect(() => run('confirm', { closed: other.closed }, 0.5)).toThrow(RecordingMismatch);
  run('confirm', other, 0.5);
  expect(() => run('hold')).not.toThrow();
});

it('notices an edit by hand', () => {
  run('record');
  run('confirm');
  writeFileSync(file, readFileSync(file, 'utf8').replace('waiting: 1', 'waiting: 2'));
  expect(() => run('hold')).toThrow('was edited');
});

it('refuses to record nothing', () => {
  expect(() => run('record', {})).toThrow('no checkpoint');
  expect(() => run('record', { closed: {} })).toThrow('notes nothing');
  expect(existsSync(file)).toBe(false);
});

it('holds an unrecorded release to the recording that stands for it', () => {
  expect(nearestRecorded('volcano', 'v1.9.0')).toBe('v1.7.0');
  expect(nearestRecorded('volcano', 'v1.12.2')).toBe('v1.16.0-alpha.1');
  expect(nearestRecorded('kueue', 'v0.20.1')).toBe('v0.19.2');
  expect(() => nearestRecorded('volcano', 'main')).toThrow('release tag');
});
