import { isObject } from './lenient';

export const MASK = '********';

// Workloads and Volcano tasks nest pod templates at different depths, so these keys are masked at any depth.
const ENVIRONMENT_KEYS = /^(env|envs|envVars|runtimeEnvYAML)$/;

function mapValues(object: object, change: (value: unknown, key: string) => unknown): object {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

/** A list of variables as pods have it, or the map or text that some operators' jobs use. */
function maskVariables(variables: unknown): unknown {
  if (Array.isArray(variables))
    return variables.map((one) =>
      isObject(one) ? { ...one, ...('value' in one && { value: MASK }) } : MASK,
    );
  return isObject(variables) ? mapValues(variables, () => MASK) : MASK;
}

/** The last-applied annotation, and others like it, hold a copy of the object as JSON. */
function maskCopy(text: string): string {
  if (!/^\s*[[{]/.test(text) || !/"(env|runtimeEnv)/.test(text)) return text;
  try {
    return JSON.stringify(maskEnvironment(JSON.parse(text)));
  } catch {
    return MASK;
  }
}

/** A copy without literal environment values, which are often credentials. */
export function maskEnvironment<T>(value: T): T {
  if (typeof value === 'string') return maskCopy(value) as T;
  if (Array.isArray(value)) return value.map(maskEnvironment) as T;
  if (!isObject(value)) return value;
  return mapValues(value, (child, key) => {
    // A label or a selector may well be called `env`.
    if (/labels$|selector$/i.test(key)) return child;
    return ENVIRONMENT_KEYS.test(key) ? maskVariables(child) : maskEnvironment(child);
  }) as T;
}
