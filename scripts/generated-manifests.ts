import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { parseAllDocuments } from 'yaml';
import { addOns } from '@/lib/install/install';
import { yamlDocuments } from '@/lib/kube/manifest';
import type { KubeObject } from '@/lib/kube/types';
import { findTool } from '@/sandbox/binaries';
import { KUBERNETES_MINOR } from '@/sandbox/binaries/envtest';

const DEPLOY = path.join(import.meta.dirname, '..', 'deploy');
export const CHART = path.join(DEPLOY, 'chart');
export const ADD_ONS_FILE = path.join(CHART, 'add-ons.yaml');
export const NO_HELM = 'It needs helm on PATH, or micromamba, mamba or conda to install it.';

interface Manifest {
  file: string;
  values: object;
}

// A secret in a public file would be none, so people make that Secret themselves.
const PLAIN = { auth: { existingSecret: 'sluice' } };

export const MANIFESTS: Manifest[] = [
  { file: path.join(DEPLOY, 'manifests', 'sluice.yaml'), values: PLAIN },
  {
    file: path.join(DEPLOY, 'manifests', 'read-only.yaml'),
    values: { ...PLAIN, readOnly: true, crds: { install: false }, closePolicy: { install: false } },
  },
];

export function findHelm(): Promise<string | undefined> {
  return findTool('helm', 'kubernetes-helm');
}

export function objectsIn(yaml: string): KubeObject[] {
  return parseAllDocuments(yaml).flatMap((document) => (document.toJS() as KubeObject | null) ?? []);
}

/** Runs a helm command that takes the chart, as the release `sluice` in the namespace `sluice`. */
export async function withChart(helm: string, command: string[], values: object): Promise<string> {
  const flags = ['--namespace=sluice', '--values=-'];
  const running = promisify(execFile)(helm, [...command, 'sluice', CHART, ...flags]);
  running.child.stdin?.end(JSON.stringify({ image: { repository: 'sluice' }, ...values }));
  return (await running).stdout;
}

export async function render(helm: string, values: object, flags: string[] = []): Promise<KubeObject[]> {
  return objectsIn(
    await withChart(helm, ['template', `--kube-version=${KUBERNETES_MINOR}.0`, ...flags], values),
  );
}

function generated(source: string, objects: object[]): string {
  return `# Made from ${source} by "npm run manifests". Do not edit.\n${yamlDocuments(objects)}`;
}

export async function addOnsText(): Promise<string> {
  const objects = (await addOns(undefined)).map(({ object }) => object);
  return generated('"sluice install --print"', objects);
}

/** In an order of our own, because Helm's differs by release. The Deployment comes after all that it needs. */
export async function manifestText(helm: string, { values }: Manifest): Promise<string> {
  const key = ({ kind, metadata }: KubeObject): string => `${kind === 'Deployment'} ${kind} ${metadata.name}`;
  const objects = (await render(helm, values)).sort((a, b) => (key(a) < key(b) ? -1 : 1));
  return generated('deploy/chart', objects);
}
