// What a running server shows of its interface.

import { waitFor } from '@/sandbox/support/wait';
import type { Api } from '../../support/api';
import { ANSWER } from './compare';
import type { Facts, Listing, Section } from './listing';
import { listRoutes, type OpenApi } from './openapi';

async function textOf(api: Api, path: string) {
  const response = await api.fetch(path);
  const text = await response.text();
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
  return text;
}

/** The document names the views only in a sentence. */
function documentedViews({ paths }: OpenApi) {
  const view = paths['/api/v1/stream']?.get?.parameters?.find(({ name }) => name === 'view');
  return /One of (.+?), with/.exec(view?.description ?? '')?.[1]?.split(', ') ?? [];
}

/** Opens each view, and lists those that send a snapshot, with its fields. */
async function listViews(api: Api, names: string[]): Promise<Section> {
  const [workload] = (await api.workloads()).workloads;
  const queries: Record<string, string> = {
    queue: `?id=${workload?.queue}`,
    tenant: `?namespace=${workload?.namespace}`,
    workload: `?uid=${workload?.uid}`,
    'workload-groups': '?by=namespace',
  };
  const section: Section = {};
  for (const name of names) {
    const stream = await api.stream(name + (queries[name] ?? '')).catch(() => undefined);
    if (!stream) continue;
    const { event, data } = await waitFor(`the view ${name}`, () =>
      stream.events.find((one) => one.event !== 'heartbeat'),
    );
    stream.close();
    if (event === 'snapshot') section[name] = { fields: Object.keys(data) };
  }
  return section;
}

/** By position, because a spreadsheet or `cut` goes by that. The columns of requests follow the cluster's resources. */
async function listColumns(api: Api, path: string): Promise<Section> {
  const [header = ''] = (await textOf(api, path)).split(/\r?\n/);
  return Object.fromEntries(
    header
      .split(',')
      .map((name, index): [string, Facts] => [
        name,
        name.startsWith('requests.') ? {} : { column: [`${index + 1}`] },
      ]),
  );
}

function listMetrics(text: string): Section {
  const families = [...text.matchAll(/^# TYPE (sluice_\w+) (\w+)$/gm)].map(([, name, kind]) => {
    const series = [...text.matchAll(RegExp(`^${name}(?:_bucket)?[{ ].*`, 'gm'))];
    const labels = series.flatMap(([line]) =>
      [...line.matchAll(/(\w+)="(?:\\.|[^"])*"/g)].map(([, label]) => label!),
    );
    return [name, { kind: [kind], ...(series.length > 0 && { labels: [...new Set(labels)] }) }];
  });
  return Object.fromEntries(families);
}

/** `views` are tried beside those that the document names. */
export async function listHttp(api: Api, views: string[] = []) {
  const document = JSON.parse(await textOf(api, '/api/v1/openapi.json')) as OpenApi;
  const documented = documentedViews(document);
  const served = await listViews(api, [...new Set([...documented, ...views])]);
  const metrics = listMetrics(await textOf(api, '/metrics'));
  const listing: Listing = {
    ...listRoutes(document),
    [`stream view${ANSWER}`]: served,
    [`metrics${ANSWER}`]: metrics,
  };
  for (const path of Object.keys(document.paths).filter((one) => one.endsWith('.csv')))
    listing[`${path} columns${ANSWER}`] = await listColumns(api, path);

  /** What a pin made from this listing would leave unprotected. */
  const gaps = [
    ...(documented.length === 0 ? ['The document names no views.'] : []),
    ...documented.filter((name) => !served[name]).map((name) => `The view ${name} sent no snapshot.`),
    ...Object.keys(metrics).flatMap((name) =>
      metrics[name]?.labels ? [] : `The metric ${name} has no series.`,
    ),
  ];
  return { listing, gaps };
}
