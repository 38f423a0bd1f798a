import { readFileSync } from 'node:fs';
import { parse, parseAllDocuments } from 'yaml';
import type { KubeClient } from '@/lib/kube/client';
import { STAND_IN_WRITE } from './cache';
import type { Crd } from './crds';
import { WEBHOOK_CONFIGURATIONS } from './webhooks';

/** A webhook as a project's own manifests declare it. */
export interface DeclaredHook {
  type: keyof typeof WEBHOOK_CONFIGURATIONS;
  name: string;
  clientConfig: { service: { path: string } };
  rules: [{ apiGroups: [string]; apiVersions: string[]; resources: [string] }];
  objectSelector?: object;
  matchConditions?: { name: string; expression: string }[];
}

// A property that is itself named `description` has nothing after the colon.
const DESCRIPTION = /^( +)description: .+\n(?:\1 .*\n|\n)*/gm;

/** Leaves out the descriptions. They are most of the text, and parsing them would take many seconds. */
export function readCrd(file: string): Crd {
  return parse(readFileSync(file, 'utf8').replace(DESCRIPTION, '')) as Crd;
}

export function readHooks(file: string): DeclaredHook[] {
  return parseAllDocuments(readFileSync(file, 'utf8')).flatMap((document) => {
    const { kind, webhooks } = document.toJS() as { kind: string; webhooks: DeclaredHook[] };
    const type = kind.startsWith('Mutating') ? 'Mutating' : 'Validating';
    return webhooks.map((hook): DeclaredHook => ({ ...hook, type }));
  });
}

export function isForPods({ rules: [{ resources }] }: DeclaredHook): boolean {
  return resources.includes('pods');
}

/** Registers the hooks under `name`, each with a URL in place of its Service. */
export async function registerHooks(
  kube: KubeClient,
  name: string,
  hooks: DeclaredHook[],
  server: { url: string; caBundle: string },
): Promise<void> {
  for (const [configuration, resource] of Object.entries(WEBHOOK_CONFIGURATIONS)) {
    const webhooks = hooks.flatMap(({ type, ...hook }) =>
      type === configuration
        ? [{ ...hook, clientConfig: { ...server, url: server.url + hook.clientConfig.service.path } }]
        : [],
    );
    await kube.create(resource, { metadata: { name }, webhooks }, STAND_IN_WRITE);
  }
}
