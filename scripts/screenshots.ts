// Makes the pictures in docs/images from the demo. Run `npm run screenshots`.

import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { launchOptions } from '@/e2e/support/browser';
import { startSluice } from '@/test/support/sluice';
import { findBrowser } from './browser.js';

const FOLDER = join(import.meta.dirname, '../docs/images');
const QUEUE = 'llm-finetuning';

/** Long enough for the demo's controllers to admit its backlog, and for the charts to have a shape. */
const WARM_UP_MS = 60_000;

interface Shot {
  path: string;
  colorScheme: 'light' | 'dark';
  height?: number;
  prepare?: (page: Page) => Promise<void>;
}

const SHOTS: Record<string, Shot> = {
  queues: {
    path: '/',
    colorScheme: 'light',
    height: 1372,
    // Most LocalQueues are folded away, so that both schedulers fit.
    async prepare(page: Page): Promise<void> {
      const rows = page.getByRole('row').filter({ hasText: 'ClusterQueue', hasNotText: QUEUE });
      const unfolded = rows.getByRole('button', { expanded: true });
      while ((await unfolded.count()) > 0) await unfolded.first().click();
      await page.getByRole('heading', { level: 1 }).click();
    },
  },
  queue: { path: `/queues/clusterqueue:${QUEUE}`, colorScheme: 'dark' },
  preview: {
    path: `/queues/clusterqueue:${QUEUE}`,
    colorScheme: 'light',
    async prepare(page: Page): Promise<void> {
      await page.getByRole('button', { name: 'Drain', exact: true }).click();
      await page.getByLabel('Reason').fill('GPU driver upgrade');
    },
  },
  workload: {
    path: '/workloads?queue=clusterqueue:llm-pretraining&state=pending',
    colorScheme: 'light',
    height: 800,
    async prepare(page: Page): Promise<void> {
      await page.getByRole('table').getByRole('link').first().click();
      await page.getByRole('list', { name: 'Timeline' }).waitFor();
    },
  },
  usage: { path: '/usage?period=7d', colorScheme: 'light', height: 1100 },
  preemptions: { path: '/preemptions', colorScheme: 'dark' },
  tenant: {
    path: '/tenant?namespace=vision',
    colorScheme: 'light',
    height: 800,
    prepare: (page) => page.getByText('Admission likely').first().waitFor(),
  },
};

async function loaded(page: Page): Promise<void> {
  await page.getByRole('status', { name: 'Connection' }).getByText('Live').waitFor();
  await page
    .getByRole('status', { name: /^(Loading|Working)/ })
    .first()
    .waitFor({ state: 'detached' });
}

async function photograph(url: string): Promise<void> {
  const browser = await chromium.launch({ ...launchOptions, executablePath: await findBrowser() });
  try {
    for (const [name, { path, colorScheme, height = 940, prepare }] of Object.entries(SHOTS)) {
      const viewport = { width: 1440, height };
      const page = await browser.newPage({
        viewport,
        colorScheme,
        deviceScaleFactor: 1.5,
        reducedMotion: 'reduce',
      });
      await page.goto(url + path);
      await loaded(page);
      await prepare?.(page);
      await page.screenshot({ path: join(FOLDER, `${name}.png`) });
      await page.close();
      console.log(`Wrote docs/images/${name}.png`);
    }
  } finally {
    await browser.close();
  }
}

const sluice = await startSluice({ kubeconfig: undefined, pages: true });
try {
  await sluice.api.act('clusterqueue:speech', { action: 'hold', reason: 'Storage migration' });
  await setTimeout(WARM_UP_MS);
  await photograph(sluice.url);
} finally {
  await sluice.stop();
}
