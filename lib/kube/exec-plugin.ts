// Runs a kubeconfig's credential plugin as client-go does. KubeConfig's own runner cannot drop a refused credential,
// and tells the plugin nothing. https://kubernetes.io/docs/reference/access-authn-authz/authentication/#client-go-credential-plugins

import { execFile, type ExecFileException } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { Clock } from '@/lib/model/common/clock';
import type { Fields } from './kubeconfig-files';
import { flag, list, shape, text } from './lenient';

export interface ExecConfig {
  command: string;
  args: string[];
  env: Record<string, string>;
  installHint: string | undefined;
}

const TIMEOUT_MS = 60_000;
const CLUSTER_EXTENSION = 'client.authentication.k8s.io/exec';

const execSchema = shape({
  apiVersion: text,
  command: text,
  args: list(z.coerce.string()),
  env: list(shape({ name: text, value: z.coerce.string().nullish() })),
  installHint: text,
  provideClusterInfo: flag,
});
const extensionsSchema = list(shape({ name: text, extension: z.unknown().optional() }));

const statusSchema = z
  .object({
    token: z.string().optional(),
    clientCertificateData: z.string().optional(),
    clientKeyData: z.string().optional(),
    expirationTimestamp: z.string().nullish(),
  })
  .refine((status) => status.token || (status.clientCertificateData && status.clientKeyData));

export type PluginCredential = z.infer<typeof statusSchema> & { expiresAt: number };

function clusterInfo(cluster: Fields): object {
  const file = cluster['certificate-authority'];
  const inFile = file ? readFileSync(String(file), 'base64') : '';
  const given = (field: string): Fields => (cluster[field] ? { [field]: cluster[field] } : {});
  return {
    server: cluster.server,
    ...given('tls-server-name'),
    ...given('insecure-skip-tls-verify'),
    ...given('proxy-url'),
    ...given('disable-compression'),
    'certificate-authority-data': inFile || cluster['certificate-authority-data'] || undefined,
    config: extensionsSchema.parse(cluster.extensions).find(({ name }) => name === CLUSTER_EXTENSION)
      ?.extension,
  };
}

/** Undefined for a user without a plugin, or with a credential of their own, which kubectl prefers. */
export function execConfigOf(user: Fields, cluster: Fields): ExecConfig | undefined {
  const own = ['token', 'tokenFile', 'username', 'client-certificate', 'client-certificate-data'];
  const { apiVersion, command, args, env, installHint, provideClusterInfo } = execSchema.parse(user.exec);
  if (!command || own.some((field) => user[field])) return undefined;
  const spec = { interactive: false, cluster: provideClusterInfo ? clusterInfo(cluster) : undefined };
  return {
    command,
    args,
    installHint,
    env: {
      ...Object.fromEntries(env.flatMap(({ name, value }) => (name ? [[name, value ?? '']] : []))),
      KUBERNETES_EXEC_INFO: JSON.stringify({ apiVersion, kind: 'ExecCredential', spec }),
    },
  };
}

function causeOf(
  { command, installHint = '' }: ExecConfig,
  error: ExecFileException,
  stderr: string,
): string {
  if (error.code === 'ENOENT') return `the credential plugin ${command} was not found. ${installHint}`;
  const end =
    typeof error.code === 'number' ? `exited with ${error.code}` : `failed (${error.code ?? error.signal})`;
  return stderr.trim() || `the credential plugin ${command} ${end}`;
}

function outputOf(config: ExecConfig, clock: Clock): Promise<string> {
  return new Promise((resolve, reject) => {
    const env = { ...process.env, ...config.env };
    const child = execFile(config.command, config.args, { env }, (error, stdout, stderr) => {
      cancel();
      if (error) reject(new Error(causeOf(config, error, stderr)));
      else resolve(stdout);
    });
    child.stdin?.end();
    const cancel = clock.after(TIMEOUT_MS, () => {
      child.kill();
      reject(new Error(`the credential plugin ${config.command} timed out`));
    });
  });
}

export async function runPlugin(config: ExecConfig, clock: Clock): Promise<PluginCredential> {
  const output = await outputOf(config, clock);
  try {
    const { status } = z.object({ status: statusSchema }).parse(JSON.parse(output));
    return { ...status, expiresAt: Date.parse(status.expirationTimestamp ?? '') || Infinity };
  } catch {
    // A parser's message would quote the output, which may be a secret.
    throw new Error(
      `the credential plugin ${config.command} did not print an ExecCredential with a token, or a certificate and its key`,
    );
  }
}
