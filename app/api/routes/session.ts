import { z } from 'zod';
import { redirectResponse } from '@/lib/api/responses';
import { type Call, contextsFor, openRoute, route } from '@/lib/api/route';
import { CALLBACK_PATH, type OidcSignIn } from '@/lib/auth/sign-in/oidc-sign-in';
import { Problem } from '@/lib/model/common/problem';
import { VERSION } from '@/lib/model/common/version';
import { sessionSchema, signInSchema, signOutSchema } from '@/lib/model/session';
import { mayOnQueues } from '@/lib/views/quota/editing';
import { isTenant, writesAtHome } from '@/lib/views/tenant';

function oidcOf({ runtime }: Call): OidcSignIn {
  if (runtime.authenticator?.oidc) return runtime.authenticator.oidc;
  throw new Problem(
    'notFound',
    `This Sluice runs with --auth ${runtime.auth}, and has no identity provider.`,
  );
}

export const sessionRoutes = [
  route({
    method: 'GET',
    path: '/api/v1/session',
    summary: 'Who is asking, and how this Sluice is set up',
    answer: sessionSchema,
    async handle(call) {
      const { clusters, auth, readOnly, demo } = call.runtime;
      const name = await Promise.any(clusters.map((cluster) => call.viewer.nameIn(cluster)));
      const contexts = await contextsFor(call, null);
      const tenant = isTenant(contexts);
      return {
        user: { name },
        auth,
        readOnly,
        demo,
        version: VERSION,
        clusters: clusters.map((cluster) => cluster.name),
        tenant,
        canSignOut: call.runtime.authenticator?.canSignOut ?? false,
        mayAct: !readOnly && (!tenant || contexts.some(writesAtHome)),
        mayChangeQuota: contexts.some((context) => mayOnQueues(context, 'patch')),
        mayCreateQueues: contexts.some((context) => mayOnQueues(context, 'create')),
      };
    },
  }),
  openRoute({
    method: 'GET',
    path: '/api/v1/sign-in',
    summary: 'How to sign in',
    answer: signInSchema,
    async handle(call) {
      const { auth, clusters, authenticator } = call.runtime;
      return {
        auth,
        clusters: auth === 'token' && clusters.length > 1 ? clusters.map(({ name }) => name) : [],
        failure: await authenticator?.oidc?.lastFailure(call),
        ended: await authenticator?.whySessionEnded(call),
      };
    },
  }),
  openRoute({
    method: 'POST',
    path: '/api/v1/sign-in',
    summary: 'Start a session with a Kubernetes token',
    body: z.object({
      token: z.string(),
      cluster: z.string().nullish().describe('Needed where Sluice shows several'),
    }),
    answer: sessionSchema.pick({ user: true }),
    async handle(call) {
      const {
        runtime: { authenticator, auth },
        body,
      } = call;
      if (!authenticator || auth !== 'token')
        throw new Problem(
          'notFound',
          `This Sluice runs with --auth ${auth}, and starts no session with a token.`,
        );
      return {
        user: { name: await authenticator.signInWithToken(call, body.token, body.cluster ?? undefined) },
      };
    },
  }),
  openRoute({
    method: 'POST',
    path: '/api/v1/sign-out',
    summary: 'End the session, on every replica',
    answer: signOutSchema,
    handle: async (call) => ({ next: await call.runtime.authenticator?.signOut(call) }),
  }),
  openRoute({
    method: 'GET',
    path: '/api/v1/oidc/start',
    summary: 'Send the browser to the identity provider',
    query: z.object({ next: z.string().optional().describe('The page to come back to') }),
    answer: 'text/plain',
    redirects: true,
    handle: async (call) => redirectResponse(await oidcOf(call).begin(call, call.query.next)),
  }),
  openRoute({
    method: 'GET',
    path: CALLBACK_PATH,
    summary: 'Where the identity provider sends the browser back',
    answer: 'text/plain',
    redirects: true,
    handle: async (call) => redirectResponse(await oidcOf(call).finish(call, call.url)),
  }),
];
