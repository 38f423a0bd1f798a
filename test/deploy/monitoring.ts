import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { CHART } from '@/scripts/generated-manifests';

export const ALERTS_FILE = path.join(CHART, 'monitoring', 'alerts.yaml');

export const ALERTS: { groups: { rules: { alert: string; expr: string }[] }[] } = parse(
  readFileSync(ALERTS_FILE, 'utf8'),
);

export const DASHBOARD: {
  panels: { targets: { expr: string }[] }[];
  templating: { list: { query: string }[] };
} = JSON.parse(readFileSync(path.join(CHART, 'monitoring', 'dashboard.json'), 'utf8'));

export const PANEL_QUERIES = DASHBOARD.panels.flatMap(({ targets }) => targets.map(({ expr }) => expr));

export const ALL_QUERIES = [
  ...ALERTS.groups.flatMap(({ rules }) => rules.map(({ expr }) => expr)),
  ...PANEL_QUERIES,
  ...DASHBOARD.templating.list.map(({ query }) => query),
];

/** The metrics in queries or in a scrape, each also as `metric.label` for the labels in its braces. */
export function namesIn(text: string) {
  return [...text.matchAll(/\b(sluice_\w+)(?:\{(.*?)\})?/g)].flatMap(([, metric, labels = '']) => [
    metric!,
    ...[...labels.matchAll(/(\w+)(?:=|!=|=~)"/g)].map(([, label]) => `${metric}.${label}`),
  ]);
}
