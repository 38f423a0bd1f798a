import { expect, it } from 'vitest';
import { ROUTES } from '@/app/api/routes';
import { VIEW_NAMES } from '@/lib/views/catalog';
import type { Api } from '../support/api';
import { type Request, ROUTE_TABLE, VIEW_TABLE } from './table';
import { namesOf, PASSWORD, TENANTS, type Things, type World } from './world';

const NO_UID = '00000000-0000-4000-8000-000000000000';

/** Things of a tenant who does not exist. */
const GHOST: Things = {
  ...namesOf('ghost'),
  workload: { uid: NO_UID, name: 'ghost-workload' },
  volcanoJob: { uid: NO_UID, name: 'ghost-job' },
  action: 'ghost-action',
  stop: 'ghost-stop',
  endedStop: 'ghost-ended-stop',
  run: 'ghost-run',
};

async function firstEvent(response: Response) {
  let text = '';
  for await (const part of response.body!.pipeThrough(new TextDecoderStream())) {
    text += part;
    if (text.includes('\n\n')) break;
  }
  return text.split('\n\n')[0]!;
}

/** The answer, without the words that the request itself brought. */
async function call(api: Api, method: string, [, url, body]: Request) {
  const response = await api.fetch(url, { method, body: body && JSON.stringify(body) });
  const streams = response.headers.get('content-type')?.startsWith('text/event-stream');
  const whole = await (streams ? firstEvent(response) : response.text());
  const asked = `${url.replace(/%(25)*[\dA-F]{2}/g, ' ')} ${JSON.stringify(body)}`;
  const echoes = asked.match(/[\w-]*(alpha|bravo|ghost)[\w-]*|[\da-f-]{36}/g) ?? [];
  const text = echoes
    .sort((a, b) => b.length - a.length)
    .reduce((rest, echo) => rest.replaceAll(echo, '…'), whole);
  return { status: response.status, text: text.replace(/v1alpha\d|"plan":"[\w-]+"/g, '') };
}

export function routeCases(world: () => World) {
  it('has a row for every route and every view', () => {
    expect(Object.keys(ROUTE_TABLE).sort()).toEqual(
      ROUTES.map(({ method, path }) => `${method} ${path}`).sort(),
    );
    expect(Object.keys(VIEW_TABLE).sort()).toEqual(VIEW_NAMES.toSorted());
  });

  it.each(Object.entries(ROUTE_TABLE))('%s', async (route, requestsFor) => {
    const { as, sluice, things, sandbox } = world();
    const method = route.split(' ')[0]!;
    for (const [owner, other] of [TENANTS, TENANTS.toReversed()] as (typeof TENANTS)[]) {
      for (const [index, request] of requestsFor(things[owner]).entries()) {
        const callers = ['operator', 'viewer', owner, other, 'stranger'];
        const apis = [...callers.map((name) => as(name)), sluice.api];
        const answers = await Promise.all(apis.map((api) => call(api, method, request)));
        const [, , ofOwner, ofOther, ...outsiders] = answers;
        const label = `${request[1]} ${JSON.stringify(request[2] ?? '')}`;

        expect
          .soft(
            answers.map(({ status }) => status),
            `${label}\n${answers[0]!.text.slice(0, 300)}`,
          )
          .toEqual(request[0]);
        expect.soft(ofOwner!.text, label).not.toContain(other);
        expect.soft(ofOther!.text, label).not.toContain(owner);
        for (const { uid } of [things[other].workload, things[other].volcanoJob])
          expect.soft(ofOwner!.text, label).not.toContain(uid);
        for (const { text } of outsiders) expect.soft(text, label).not.toMatch(/alpha|bravo/);
        for (const secret of [PASSWORD, ...callers.map((name) => sandbox.user(name).token)])
          expect.soft(answers.map(({ text }) => text).join(), label).not.toContain(secret);

        // What is forbidden answers as what is missing does. This also finds an echo that tells something.
        const missing = requestsFor(GHOST)[index]!;
        if (JSON.stringify(missing) !== JSON.stringify(request))
          expect.soft(await call(as(other), method, missing), label).toEqual(ofOther);
      }
    }
  });
}
