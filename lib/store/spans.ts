export interface Span<Value> {
  value: Value;
  from: number;
  /** Undefined while it lasts. */
  to: number | undefined;
}

/** The time spans during which a value held. Only the newest `most` are kept. */
export class Spans<Value> {
  private readonly spans: Span<Value>[] = [];

  constructor(private readonly most: number) {}

  /** Ends the open span at `time` if the value changed, and starts a new one unless `value` is undefined. */
  set(time: number, value: Value | undefined): void {
    const last = this.spans.at(-1);
    const open = last?.to === undefined ? last : undefined;
    if (open?.value === value) return;
    if (open) open.to = Math.max(time, open.from);
    if (value === undefined) return;
    this.spans.push({ value, from: Math.max(time, last?.to ?? time), to: undefined });
    if (this.spans.length > this.most) this.spans.shift();
  }

  /** Oldest first. */
  since(time: number): Span<Value>[] {
    return this.spans.filter(({ to = Infinity }) => to > time);
  }
}
