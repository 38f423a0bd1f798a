// Combines all the stops on one queue. The queue is changed only after each stop has saved the same `memory`
// (its earlier switches, and those that the stops set), so that the next leader reaches the same result.

import { OPEN, sameSwitches, STOPS, type Switches } from '@/lib/model/vocabulary';
import type { StopMemory } from '@/lib/stops/resource/definition';

/** What one stop asks of one queue, and what it has saved about it. */
export interface Claim {
  /** Open, once the stop is over. */
  wants: Switches;
  memory: StopMemory | undefined;
}

export interface Ruling {
  /** The switches that the queue should have. */
  target: Switches;
  memory: StopMemory;
  /** Every claim has saved `memory`, so the queue may be changed, and a claim that is over may be dropped. */
  recorded: boolean;
}

/** Works on each switch alone, as a level that is 0 when open. */
function perSwitch(combine: (...levels: number[]) => number, ...all: Switches[]): Switches {
  return {
    closed: combine(...all.map(({ closed }) => Number(closed))) > 0,
    stop: STOPS[combine(...all.map(({ stop }) => STOPS.indexOf(stop)))] ?? 'none',
  };
}

export function strictest(...all: Switches[]): Switches {
  return perSwitch(Math.max, OPEN, ...all);
}

/** Whether `switches` are at least as strict as `least`. */
export function satisfies(switches: Switches, least: Switches): boolean {
  return sameSwitches(strictest(switches, least), switches);
}

function sameContent(a: StopMemory, b: StopMemory): boolean {
  return sameSwitches(a.before, b.before) && sameSwitches(a.imposed, b.imposed);
}

export function rule(own: Switches, claims: Claim[], drainCloses: boolean): Ruling {
  const wanted = strictest(...claims.map(({ wants }) => wants));
  const [known = { before: own, imposed: OPEN, revision: 0 }] = claims
    .flatMap(({ memory }) => memory ?? [])
    .sort((a, b) => b.revision - a.revision);

  // A switch stricter than the stops set, or looser than before, was changed by someone else. That change is kept.
  const theirs = perSwitch(
    (now, before, imposed) => (now > imposed ? now : Math.min(before, now)),
    own,
    known.before,
    known.imposed,
  );
  const before = { ...theirs, closed: theirs.closed || (drainCloses && theirs.stop === 'drain') };
  const target = strictest(before, wanted);
  // A switch that the stops set is attributed to them until the queue is seen without it.
  const imposed = perSwitch(
    (now, goal, earlier, asked) => (now > goal ? Math.max(earlier, asked) : asked),
    own,
    target,
    known.imposed,
    wanted,
  );
  const next = { before, imposed, revision: known.revision + 1 };
  const memory = sameContent(next, known) ? known : next;
  const holdsIt = (claim: Claim): boolean =>
    claim.memory?.revision === memory.revision && sameContent(claim.memory, memory);
  return { target, memory, recorded: claims.every(holdsIt) };
}
