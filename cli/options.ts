import { type Command, InvalidArgumentError, Option } from 'commander';
import { SetupError } from '@/lib/model/common/setup-error';

const TRUTH: Record<string, boolean> = {
  true: true,
  1: true,
  yes: true,
  on: true,
  false: false,
  0: false,
  no: false,
  off: false,
};

/** `--read-only` is also `SLUICE_READ_ONLY`. */
function variableOf(option: Option): string {
  return `SLUICE_${option.name().toUpperCase().replaceAll('-', '_')}`;
}

/** An option that its `SLUICE_…` variable can set too. An empty variable counts as unset. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  const variable = variableOf(option);
  const value = process.env[variable]?.trim().toLowerCase();
  if (value === '') delete process.env[variable];
  if (!option.isBoolean()) return option.env(variable);
  // Commander takes any value of a switch's variable for true, even "false".
  if (value && !Object.hasOwn(TRUTH, value))
    throw new SetupError(`${variable} is "${process.env[variable]}".`, 'Set it to true or false.');
  option.description += ` (env: ${variable})`;
  return option.default(TRUTH[value ?? ''] ?? false);
}

/** An empty value usually comes from an unset variable. It must not fall back to another cluster, or to everyone. */
export function nonEmpty(value: string): string {
  if (value.trim()) return value;
  throw new InvalidArgumentError('It is empty.');
}

/** For an option that can repeat. Its variable holds a list with commas. */
export function repeated(value: string, earlier: string[]): string[] {
  const parts = value.split(',').map((part) => part.trim());
  nonEmpty(parts.join(''));
  return [...earlier, ...parts.filter(Boolean)];
}

export function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    const parsed = /^\d+$/.test(value.trim()) ? Number(value) : NaN;
    if (parsed >= least && parsed <= most) return parsed;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function namespaceName(value: string): string {
  if (/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(value.trim())) return value.trim();
  throw new InvalidArgumentError(
    'It must be the name of a namespace: lower-case letters, digits and hyphens.',
  );
}

export interface ClusterFlags {
  kubeconfig?: string;
  context: string[];
}

export function withClusterOptions(command: Command): Command {
  return command
    .addOption(
      setting(
        '--kubeconfig <file>',
        'the kubeconfig; otherwise KUBECONFIG, ~/.kube/config, or the pod that Sluice runs in',
      ).argParser(nonEmpty),
    )
    .addOption(
      setting('--context <name>', 'a kubeconfig context; it can repeat')
        .argParser(repeated)
        .default([], 'the current one'),
    );
}
