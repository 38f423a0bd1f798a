import type { Amounts } from './quantity';

// Far more than the distinct job shapes in a cluster at one time. Clearing the cache only loses some sharing.
const MAX_VALUES = 4096;

/**
 * Makes a function that returns one shared copy of all values with the same JSON. Many jobs are nearly identical, so
 * this saves memory, and lets results be cached by object identity.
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

/** The cached value for `key`, computed by `make` on first use. */
export function remembered<Key, Value>(memory: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!memory.has(key)) memory.set(key, make());
  return memory.get(key) as Value;
}

export const shareAmounts = interner<Amounts>();
export const shareText = interner<string>();
