import { type Context, useContext } from 'react';

/** The value of a context that has no sensible default. */
export function useProvided<Value>(context: Context<Value | undefined>): Value {
  const value = useContext(context);
  if (value === undefined) throw new Error('This component must be inside <Providers>.');
  return value;
}
