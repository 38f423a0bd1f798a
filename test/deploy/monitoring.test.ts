import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, it, onTestFinished } from 'vitest';
import { findDebianTool } from '@/sandbox/binaries';
import { Workspace } from '@/sandbox/support/workspace';
import { ALERTS, ALERTS_FILE, PANEL_QUERIES } from './monitoring';

const CASES = path.join(import.meta.dirname, 'alert-cases.yaml');
const promtool = await findDebianTool('promtool', 'prometheus');

beforeEach(({ skip }) => skip(!promtool, 'It needs promtool on PATH, or apt-get to fetch it.'));

function expectSuccess(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(promtool!, args, { encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
}

it('has valid alert rules, each of which fires when it should and not before', () => {
  expectSuccess('check', 'rules', ALERTS_FILE);
  expectSuccess('test', 'rules', CASES);
  for (const { alert } of ALERTS.groups.flatMap(({ rules }) => rules))
    expect(readFileSync(CASES, 'utf8')).toContain(`alertname: ${alert}\n`);
});

it('has valid PromQL in each panel of the dashboard', () => {
  const workspace = new Workspace();
  onTestFinished(() => workspace.close());
  const rules = PANEL_QUERIES.map((expr, index) => ({ record: `panel${index}`, expr }));
  expectSuccess(
    'check',
    'rules',
    workspace.write('panels.yaml', JSON.stringify({ groups: [{ name: 'panels', rules }] })),
  );
});
