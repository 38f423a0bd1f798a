import { isObject } from '@/lib/kube/lenient';
import { fieldName } from '@/lib/model/common/input-messages';
import { Problem } from '@/lib/model/common/problem';

const MAX_INT32 = 2 ** 31 - 1;
const QUOTED_LENGTH = 60;

export function quote(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text;
}

/** A place in a user's manifest. Unlike a watched object, it is read strictly: a mistake is an error that names it. */
export class Field {
  constructor(
    readonly value: unknown,
    /** Such as "Job train". */
    private readonly document: string,
    private readonly path: PropertyKey[] = [],
  ) {}

  get isSet(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  at(...keys: string[]): Field {
    return keys.reduce<Field>((field, key) => {
      const object = field.object();
      return field.child(Object.hasOwn(object, key) ? object[key] : undefined, key);
    }, this);
  }

  object(): Record<string, unknown> {
    if (isObject(this.value)) return this.value;
    if (this.isSet) throw this.fault('must be an object');
    return {};
  }

  items(): Field[] {
    if (Array.isArray(this.value)) return this.value.map((item, index) => this.child(item, index));
    if (this.isSet) throw this.fault('must be a list');
    return [];
  }

  /** Undefined where it is empty. */
  text(): string | undefined {
    if (typeof this.value === 'string') return this.value || undefined;
    if (this.isSet) throw this.fault(`must be text, not ${quote(this.value)}`);
    return undefined;
  }

  count(): number | undefined {
    const { value } = this;
    if (typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= MAX_INT32)
      return value;
    if (this.isSet) throw this.fault(`must be a whole number of 0 or more, not ${quote(value)}`);
    return undefined;
  }

  /** A count in a label or an annotation, which is text. */
  countInText(): number | undefined {
    const text = this.text();
    return this.holding(text && /^\d+$/.test(text) ? Number(text) : text).count();
  }

  /** The same place, with a value that was worked out from it. */
  holding(value: unknown): Field {
    return new Field(value, this.document, this.path);
  }

  fault(words: string): Problem {
    const subject = [this.document, fieldName(this.path)].filter(Boolean).join(': ');
    return new Problem('badRequest', `${subject} ${words}.`);
  }

  private child(value: unknown, key: PropertyKey): Field {
    return new Field(value, this.document, [...this.path, key]);
  }
}
