import fc from 'fast-check';
import { expect, it } from 'vitest';
import { OPEN, sameSwitches, STOPS, type Switches } from '@/lib/model/vocabulary';
import { type Claim, rule, satisfies, strictest } from './rule';

const HELD: Switches = { closed: false, stop: 'hold' };
const DRAINED: Switches = { closed: false, stop: 'drain' };
const CLOSED: Switches = { closed: true, stop: 'none' };

/** One queue and its stops, with a controller that keeps nothing between passes. */
class Scene {
  readonly claims = new Map<number, Claim>();

  constructor(
    public own: Switches,
    private readonly drainCloses = false,
  ) {}

  want(stop: number, wants: Switches) {
    const memory = this.claims.get(stop)?.memory;
    if (memory || !sameSwitches(wants, OPEN)) this.claims.set(stop, { wants, memory });
    else this.claims.delete(stop);
    return this;
  }

  /** `lands` says which of the pass's writes reach the cluster before the process is killed. */
  pass(lands: (write: number) => boolean = () => true) {
    const { target, memory, recorded } = rule(this.own, [...this.claims.values()], this.drainCloses);
    const putBack = recorded && satisfies(target, this.own);
    for (const [stop, claim] of this.claims) {
      if (!lands(stop)) continue;
      if (putBack && sameSwitches(claim.wants, OPEN)) this.claims.delete(stop);
      else claim.memory = memory;
    }
    if (recorded && lands(3)) this.own = { ...this.own, stop: target.stop };
    if (recorded && lands(4)) this.own = { ...this.own, closed: target.closed };
  }

  settle() {
    for (let passes = 0; passes < 5; passes++) this.pass();
    return this;
  }

  byHand(own: Switches) {
    this.own = own;
    return this.settle();
  }

  endAll() {
    for (const stop of [...this.claims.keys()]) this.want(stop, OPEN);
    return this.settle();
  }

  get wanted() {
    return strictest(...[...this.claims.values()].map(({ wants }) => wants));
  }
}

const switches = fc.record(
  { closed: fc.boolean(), stop: fc.constantFrom(...STOPS) },
  { noNullPrototype: true },
);
const change = fc.record({ stop: fc.nat(2), wants: fc.constantFrom(OPEN, HELD, DRAINED, CLOSED) });
const seeded = { seed: 8, numRuns: 2000 };

it('ends where it began, however stops overlap and wherever the process is killed', () => {
  const steps = fc.array(fc.oneof(change, fc.nat(31)), { maxLength: 40, size: 'max' });
  const property = fc.property(switches, steps, (first, all) => {
    const scene = new Scene(first);
    for (const step of all) {
      if (typeof step === 'number') scene.pass((write) => ((step >> write) & 1) === 1);
      else scene.want(step.stop, step.wants);
      expect(satisfies(scene.own, first)).toBe(true);
    }
    expect(scene.settle().own).toEqual(strictest(first, scene.wanted));
    expect(scene.endAll().own).toEqual(first);
    expect(scene.claims.size).toBe(0);
  });
  fc.assert(property, seeded);
});

it('enforces what is asked, and keeps all that a person set beyond it', () => {
  const property = fc.property(
    switches,
    fc.array(change),
    switches,
    fc.array(change),
    (first, early, theirs, late) => {
      const scene = new Scene(first);
      for (const { stop, wants } of early) scene.want(stop, wants).settle();
      const { wanted } = scene;
      expect(scene.byHand(theirs).own).toEqual(strictest(theirs, wanted));
      for (const { stop, wants } of late) scene.want(stop, wants).settle();
      const { own } = scene.endAll();
      expect(satisfies(theirs, own)).toBe(true);
      if (!wanted.closed) expect(own.closed).toBe(theirs.closed);
      if (STOPS.indexOf(theirs.stop) > STOPS.indexOf(wanted.stop)) expect(own.stop).toBe(theirs.stop);
    },
  );
  fc.assert(property, seeded);
});

it('changes nothing before every stop has recorded the earlier state', () => {
  expect(rule(OPEN, [{ wants: HELD, memory: undefined }], false)).toEqual({
    target: HELD,
    memory: { before: OPEN, imposed: HELD, revision: 1 },
    recorded: false,
  });
});

it('falls back to the milder stop when the stricter one ends', () => {
  const scene = new Scene(OPEN).want(0, HELD).want(1, DRAINED).settle();
  expect(scene.want(1, OPEN).settle().own).toEqual(HELD);
  expect([...scene.claims.keys()]).toEqual([0]);
});

it('keeps a queue closed under a drain by hand, where a drain closes', () => {
  const drained: Switches = { closed: true, stop: 'drain' };
  const scene = new Scene(OPEN, true).want(0, CLOSED).settle().byHand(drained).endAll();
  expect([scene.own, scene.claims.size]).toEqual([drained, 0]);
});
