import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import type { Booked } from '@/lib/model/records';
import { flawOf } from '../harness/recording';
import { RECORDINGS } from '../harness/releases';
import { describeBooked, ScenarioModel } from './model';
import {
  outcomeOf,
  RESTLESS,
  type Scenario,
  scenariosOf,
  type SuiteName,
  SUITES,
  titleOf,
} from './scenarios';

const fileOf = (suite: SuiteName) => join(RECORDINGS, 'kueue/v0.19.2/oracle', `${suite}.yaml`);

/** After a step that differs, the model goes on from what Kueue did, so that one mistake counts once. */
function differences(scenario: Scenario, config: object, lines: string[]): string[] {
  const played = new ScenarioModel(scenario, config);
  let runs = new Map<number, { booked: Booked; since: number }>();
  return lines.flatMap((line, at) => {
    const step = scenario.steps[at]!;
    const where = `${scenario.name}, step ${at}: Kueue: ${line}`;
    if (line === RESTLESS) return where;
    expect(line.split(' | ')[0], 'The scenarios have changed since they were recorded').toBe(titleOf(step));
    const real = outcomeOf(line);
    runs = new Map(
      [...real.running].map(([job, flavors]) => {
        const before = real.evicted.includes(job) ? undefined : runs.get(job);
        return [job, before ?? { booked: played.bookedOf(job, flavors), since: at }];
      }),
    );
    played.play(step, at);
    if (played.agreesWith(real)) return [];
    const ours = played.running().map(([job, booked]) => `${job}=${describeBooked(booked)}`);
    const difference = `${where}; the model: runs ${ours.join('; ')} | evicted ${played.evicted.map(([job]) => job).join(' ')}`;
    played.startAfter(scenario.steps.slice(0, at + 1), runs);
    return difference;
  });
}

it.each(Object.keys(SUITES) as SuiteName[])(
  'agrees with the real Kueue in all but 1 of 50 steps: %s',
  (suite) => {
    const { checkpoints } = parse(readFileSync(fileOf(suite), 'utf8')) as {
      checkpoints: Record<string, string[]>;
    };
    const scenarios = scenariosOf(suite);
    const lines = scenarios.flatMap(({ name }) => checkpoints[name]!);
    const differing = scenarios.flatMap((one) =>
      differences(one, SUITES[suite].config, checkpoints[one.name]!),
    );
    const evicting = lines.filter((line) => line.includes('evicted')).length;
    const report = [
      `${suite}: ${lines.length - differing.length} of ${lines.length} steps agree, in ${scenarios.length} scenarios. ${evicting} steps evict.`,
      ...differing,
    ].join('\n');
    console.log(report);
    expect(scenarios.length).toBeGreaterThanOrEqual(100);
    expect(evicting).toBeGreaterThan(lines.length / 20);
    expect(differing.length, report).toBeLessThanOrEqual(0.02 * lines.length);
    expect(flawOf(fileOf(suite))).toBeUndefined();
  },
);
