import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { messageOf, unless } from '@/lib/kube/errors';
import { apiVersionOf, type KubeObject, NAMESPACES, type Resource } from '@/lib/kube/types';
import type { ControlPlane } from '../control-plane';
import { STAND_IN_WRITE } from './cache';
import { LOOPBACK } from './ports';
import { waitFor } from './wait';

const ADMISSION = { group: 'admissionregistration.k8s.io', version: 'v1' };
export const WEBHOOK_CONFIGURATIONS = {
  Mutating: { ...ADMISSION, plural: 'mutatingwebhookconfigurations' },
  Validating: { ...ADMISSION, plural: 'validatingwebhookconfigurations' },
} satisfies Record<string, Resource>;

type Operation = 'CREATE' | 'UPDATE' | 'DELETE';

export interface Admission<T> {
  operation: Operation;
  /** On DELETE, the object that is about to go. */
  object: T;
  /** On UPDATE, the object as it was. */
  old?: T;
  dryRun?: boolean;
}

/** Thrown by a webhook to deny the request. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code: number = 403,
  ) {
    super(message);
  }
}

export interface Webhook<T = KubeObject> {
  /** The API server quotes it in each refusal, so use the real hook's name. */
  name: string;
  type: keyof typeof WEBHOOK_CONFIGURATIONS;
  resource: Resource;
  operations: Operation[];
  /** Limits it to the objects that have this label. */
  label?: string;
  /** Throws a Refusal to deny. A Mutating hook edits `object` in place. */
  review(admission: Admission<T>): Promise<void> | void;
}

export interface WebhookServer {
  /** While it is not, the requests that the hooks cover fail. */
  setReachable(reachable: boolean): void;
  /** Unregisters the hooks, unless the API server has gone. */
  stop(): Promise<void>;
}

interface ReviewRequest {
  uid: string;
  operation: Operation;
  object: KubeObject | null;
  oldObject: KubeObject | null;
  dryRun?: boolean;
}

const PROBE_LABEL = 'sluice.dev/webhook-probe';

export function havingLabel(key: string): object {
  return { matchExpressions: [{ key, operator: 'Exists' }] };
}

async function answer(
  hook: Webhook,
  { operation, object, oldObject, dryRun }: ReviewRequest,
): Promise<object> {
  const subject = (object ?? oldObject) as KubeObject;
  const before: Record<string, unknown> = { ...structuredClone(subject) };
  try {
    await hook.review({ operation, object: subject, old: (object && oldObject) ?? undefined, dryRun });
  } catch (error) {
    const code = error instanceof Refusal ? error.code : 500;
    return { allowed: false, status: { code, message: messageOf(error) } };
  }
  const patch = Object.entries(subject)
    .filter(([field, value]) => JSON.stringify(value) !== JSON.stringify(before[field]))
    .map(([field, value]: [string, unknown]) => ({ op: 'add', path: `/${field}`, value }));
  if (patch.length === 0 || hook.type === 'Validating') return { allowed: true };
  return {
    allowed: true,
    patchType: 'JSONPatch',
    patch: Buffer.from(JSON.stringify(patch)).toString('base64'),
  };
}

/** Serves and registers fail-closed admission webhooks. Resolves once the API server calls them. */
export async function serveWebhooks(
  { kube, certificate }: Pick<ControlPlane, 'kube' | 'certificate'>,
  name: string,
  webhooks: Webhook<never>[],
): Promise<WebhookServer> {
  const types = [...new Set(webhooks.map(({ type }) => type))];
  // The API server loads a configuration some time after storing it. A hook on a dry run shows when.
  const probed = new Set<string>();
  const probes = types.map((type): Webhook => ({
    name: 'probe.sluice.dev',
    type,
    resource: NAMESPACES,
    operations: ['CREATE'],
    review: () => void probed.add(type),
  }));
  const hooks = [...(webhooks as Webhook[]), ...probes];

  const respond = async (message: IncomingMessage): Promise<string> => {
    const { request } = (await json(message)) as { request: ReviewRequest };
    const hook = hooks[Number.parseInt(message.url?.slice(1) ?? '')] as Webhook;
    const response = { uid: request.uid, ...(await answer(hook, request)) };
    return JSON.stringify({ apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', response });
  };
  let reachable = true;
  const server = createServer({ cert: certificate.cert, key: certificate.key }, (message, response) => {
    if (!reachable) return void message.socket.destroy();
    respond(message).then(
      (body) => response.writeHead(200, { 'Content-Type': 'application/json' }).end(body),
      () => response.writeHead(400).end(),
    );
  });
  // Only the API server closes idle connections, so that none is cut under a request.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, LOOPBACK).unref(), 'listening');
  const { port } = server.address() as AddressInfo;

  const describe = (hook: Webhook): object => ({
    name: hook.name,
    clientConfig: {
      url: `https://${LOOPBACK}:${port}/${hooks.indexOf(hook)}`,
      caBundle: certificate.caBundle,
    },
    rules: [
      {
        apiGroups: [hook.resource.group],
        apiVersions: [hook.resource.version],
        resources: [hook.resource.plural],
        operations: hook.operations,
      },
    ],
    objectSelector: probes.includes(hook)
      ? { matchLabels: { [PROBE_LABEL]: name } }
      : hook.label && havingLabel(hook.label),
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    timeoutSeconds: 30,
  });
  for (const type of types) {
    const configuration = {
      apiVersion: apiVersionOf(ADMISSION),
      kind: `${type}WebhookConfiguration`,
      metadata: { name },
      webhooks: hooks.filter((hook) => hook.type === type).map(describe),
    };
    await kube.apply(WEBHOOK_CONFIGURATIONS[type], { name }, configuration, STAND_IN_WRITE);
  }
  await waitFor(`the webhooks of ${name}`, async () => {
    const metadata = { name: 'webhook-probe', labels: { [PROBE_LABEL]: name } };
    await kube.create(NAMESPACES, { metadata }, { dryRun: true });
    return probed.size === types.length;
  });

  return {
    setReachable: (value) => void (reachable = value),
    async stop() {
      for (const type of types) {
        await unless(kube.delete(WEBHOOK_CONFIGURATIONS[type], { name }), 'notFound', 'unreachable');
      }
      server.closeAllConnections();
      server.close();
    },
  };
}
