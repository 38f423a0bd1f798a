import { type Browser, chromium, type Page } from '@playwright/test';
import { launchOptions } from '@/e2e/support/browser';
import { findBrowser } from '@/scripts/browser.js';

export interface BrowserFigures {
  /** The most CPU time that one task of the page's main thread took, in ms. */
  longestTask: number;
  /** The most wall time, which includes waiting for a core. */
  longestTaskWall: number;
  nodes: number;
  heapBefore: number;
  heapAfter: number;
  scriptBytes: number;
}

/** Of a DevTools trace. `dur` is wall time and `tdur` the thread's CPU time, both in microseconds. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  tdur?: number;
  args?: { name?: string };
}

/** The tasks that the page's main thread ran during `work`. */
async function tasksDuring(
  browser: Browser,
  page: Page,
  work: () => Promise<unknown>,
): Promise<TraceEvent[]> {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  await work();
  const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
  const thread = ({ pid, tid }: TraceEvent): string => `${pid} ${tid}`;
  const main = new Set(
    traceEvents
      .filter(({ name, args }) => name === 'thread_name' && args?.name === 'CrRendererMain')
      .map(thread),
  );
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && main.has(thread(event)));
  if (!tasks.some(({ tdur }) => tdur))
    throw new Error("The browser's trace has no CPU times of its main thread");
  return tasks;
}

/** The home page while `underLoad` runs twice. The heap is read after each, so that warming up is left out. */
export async function measureBrowser(
  url: string,
  underLoad: () => Promise<unknown>,
): Promise<BrowserFigures> {
  const browser = await chromium.launch({ ...launchOptions, executablePath: await findBrowser() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const devtools = await page.context().newCDPSession(page);
    const heap = async (): Promise<number> => {
      await devtools.send('HeapProfiler.collectGarbage');
      return (await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6;
    };
    await page.goto(url);
    // Texts, not functions: the TypeScript loader adds helpers to functions that the page does not have.
    const scriptBytes = await page.evaluate<number>(
      `[...document.querySelectorAll('script[src][nonce]')].flatMap((script) => performance.getEntriesByName(script.src)).reduce((sum, entry) => sum + entry.encodedBodySize, 0)`,
    );
    await page
      .getByRole('link', { name: /queue-\d+/ })
      .first()
      .waitFor();
    const first = await tasksDuring(browser, page, underLoad);
    const heapBefore = await heap();
    const second = await tasksDuring(browser, page, underLoad);
    const nodes = await page.evaluate<number>('document.querySelectorAll("*").length');
    const longest = (time: 'dur' | 'tdur'): number =>
      [...first, ...second].reduce((most, task) => Math.max(most, task[time] ?? 0), 0) / 1000;
    return {
      longestTask: longest('tdur'),
      longestTaskWall: longest('dur'),
      nodes,
      heapBefore,
      heapAfter: await heap(),
      scriptBytes,
    };
  } finally {
    await browser.close();
  }
}
