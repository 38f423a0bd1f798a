const SUFFIX_LETTERS = [...'bcdfghjklmnpqrstvwxz2456789'];
const SUFFIX_LENGTH = 5;

/** Seeded choices, so that a run can be repeated. */
export class Draw {
  constructor(private state: number) {}

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0;
    return this.state / 2 ** 32;
  }

  /** A whole number; both ends can come up. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }

  /** One of `stems`, with a suffix like those that Kubernetes generates. */
  name(stems: readonly string[]): string {
    return `${this.pick(stems)}-${Array.from({ length: SUFFIX_LENGTH }, () => this.pick(SUFFIX_LETTERS)).join('')}`;
  }
}
