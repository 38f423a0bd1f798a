import type { Amounts } from './quantity';

// Far more than the kinds of job that a cluster has at one time. Forgetting costs only some sharing.
const MAX_VALUES = 4096;

/**
 * Makes a function that gives one shared copy of all values with the same JSON. The jobs of a sweep are alike,
 * so this keeps their records slim, and lets a result be remembered by the copy's identity.
 */
export function interner<Value>(): (value: Value) => Value {
  const copies = new Map<string, Value>();
  return (value) => {
    const key = JSON.stringify(value);
    if (copies.has(key)) return copies.get(key) as Value;
    if (copies.size >= MAX_VALUES) copies.clear();
    copies.set(key, value);
    return value;
  };
}

/** The value under `key`, made when it is first asked for. */
export function remembered<Key, Value>(memory: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!memory.has(key)) memory.set(key, make());
  return memory.get(key) as Value;
}

export const shareAmounts = interner<Amounts>();
export const shareText = interner<string>();
