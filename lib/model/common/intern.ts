// Far more than the distinct job shapes in a cluster at one time. Clearing the cache only loses some sharing.
const MAX_VALUES = 4096;

/** Remembers the results of a pure function, by the input's JSON unless `keyOf` is given. Callers share them. */
export function memoized<Input, Result>(
  compute: (input: Input) => Result,
  keyOf: (input: Input) => string = JSON.stringify,
): (input: Input) => Result {
  const results = new Map<string, Result>();
  return (input) => {
    if (results.size >= MAX_VALUES) results.clear();
    return remembered(results, keyOf(input), () => compute(input));
  };
}

/**
 * Makes a function that returns one shared copy of all values with the same JSON. Many jobs are nearly identical, so
 * this saves memory, and lets results be cached by object identity.
 */
export function interner<Value>(): (value: Value) => Value {
  return memoized((value: Value) => value);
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

export const shareText = memoized((text: string) => text, String);
