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
export function remembered<Key, Value>(
  memory: Pick<Map<Key, Value>, 'get' | 'has'> & { set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const known = memory.get(key);
  if (known !== undefined || memory.has(key)) return known as Value;
  const value = make();
  memory.set(key, value);
  return value;
}

export const shareAmounts = interner<Amounts>();
export const shareText = interner<string>();
