import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'yaml';
import type { KubeObject } from '@/lib/kube/types';
import type { Counts } from '@/lib/model/vocabulary';

/** What the cluster showed, by the label of each checkpoint. */
export type Checkpoints = Record<string, unknown>;

interface Recording {
  /** A digest of the checkpoints once a second real run has matched them, so an edit by hand voids it. */
  matched: string | false;
  checkpoints: Checkpoints;
}

/** Real objects of one release, with the counts that they must give, by queue id. */
export interface Sample {
  counts: Record<string, Counts>;
  objects: KubeObject[];
}

export const SAMPLE_ENDING = '.objects.yaml';

/** `hold` never writes. `confirm` and `record` are for runs of the real programs alone. */
export type RecorderMode = 'hold' | 'confirm' | 'record';

export class RecordingMismatch extends Error {
  constructor(
    message: string,
    readonly actual: unknown,
    readonly expected: unknown,
  ) {
    super(message);
  }
}

const HEADER = '# Written by `npm run test:real -- --record`. Do not edit.\n';

function digest(checkpoints: Checkpoints): string {
  return createHash('sha256').update(JSON.stringify(checkpoints)).digest('hex').slice(0, 12);
}

function isEmpty(value: unknown): boolean {
  return value == null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
}

function read(file: string): Recording | undefined {
  const recording = existsSync(file) ? (parse(readFileSync(file, 'utf8')) as Recording | null) : null;
  return recording && !isEmpty(recording.checkpoints) ? recording : undefined;
}

function write(file: string, content: Recording | Sample): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, HEADER + stringify(content, { lineWidth: 0 }));
}

/** Why `file` is no proof, or undefined when it is. */
export function flawOf(file: string, mode: RecorderMode = 'hold'): string | undefined {
  const recording = read(file);
  if (!recording) return `${file} is missing or empty. Write it with \`npm run test:real -- --record\`.`;
  if (recording.matched === false) {
    return mode === 'hold' ? `${file} awaits a second real run. Run \`npm run test:real\`.` : undefined;
  }
  if (recording.matched !== digest(recording.checkpoints)) return `${file} was edited. Record it again.`;
  return undefined;
}

/** Compares one run of one case with its recording, and writes that recording where the mode allows. */
export class Recorder {
  private readonly seen: Checkpoints = {};
  private readonly recording: Recording | undefined;
  private sample: Sample | undefined;
  private differing = 0;

  constructor(
    private readonly file: string,
    private readonly mode: RecorderMode,
    private readonly repeats = 1,
  ) {
    const flaw = flawOf(file, mode);
    if (flaw && mode !== 'record') throw new Error(flaw);
    this.recording = flaw ? undefined : read(file);
  }

  checkpoint(label: string, observed: unknown): void {
    if (label in this.seen) throw new Error(`Two checkpoints are labelled "${label}".`);
    if (isEmpty(observed)) throw new Error(`Checkpoint "${label}" notes nothing.`);
    this.seen[label] = observed;
    const recorded = this.recording?.checkpoints[label];
    if (this.mode === 'record' || isDeepStrictEqual(observed, recorded)) return;
    const all = Object.keys(this.recording?.checkpoints ?? {}).length;
    if (recorded === undefined || all - ++this.differing < all * this.repeats) {
      throw new RecordingMismatch(`Checkpoint "${label}" differs from ${this.file}`, observed, recorded);
    }
  }

  keep(sample: Sample): void {
    if (this.mode === 'record') this.sample = sample;
  }

  /** Call once the case has passed: a run that broke off writes nothing. */
  finish(): void {
    if (isEmpty(this.seen)) throw new Error('The case has no checkpoint, and does not say why.');
    // A run that differs within what `repeats` allows confirms the recording as it is.
    const recorded = this.recording?.checkpoints ?? {};
    const isComplete = Object.keys(recorded).every((label) => label in this.seen);
    const kept = this.differing > 0 && isComplete ? recorded : this.seen;
    const matches = isDeepStrictEqual(kept, recorded);
    if (this.differing > 0) console.log(`${this.differing} checkpoints differed from ${this.file}.`);
    if (!matches && this.mode !== 'record') {
      throw new RecordingMismatch(
        `The run skipped checkpoints of ${this.file}`,
        Object.keys(this.seen),
        Object.keys(recorded),
      );
    }
    if (this.sample) write(this.file.replace(/\.yaml$/, SAMPLE_ENDING), this.sample);
    if (this.mode === 'hold' || (matches && this.recording?.matched)) return;
    write(this.file, { matched: matches && digest(kept), checkpoints: kept });
  }
}
