import { chromium } from '@playwright/test';
import { launchOptions } from '@/e2e/support/browser';
import { findBrowser } from '@/scripts/browser.js';

export interface BrowserFigures {
  longestTask: number;
  nodes: number;
  heapBefore: number;
  heapAfter: number;
  scriptBytes: number;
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
    // Texts, not functions: the TypeScript loader adds helpers to functions that the page does not have.
    const longestTaskDuring = async (): Promise<number> => {
      await page.evaluate(
        `self.longest = 0; self.tasks = new PerformanceObserver((list) => list.getEntries().forEach((task) => (self.longest = Math.max(self.longest, task.duration)))); self.tasks.observe({ type: 'longtask' })`,
      );
      await underLoad();
      return page.evaluate<number>('self.tasks.disconnect(), self.longest');
    };
    await page.goto(url);
    const scriptBytes = await page.evaluate<number>(
      `[...document.querySelectorAll('script[src][nonce]')].flatMap((script) => performance.getEntriesByName(script.src)).reduce((sum, entry) => sum + entry.encodedBodySize, 0)`,
    );
    await page
      .getByRole('link', { name: /queue-\d+/ })
      .first()
      .waitFor();
    const first = await longestTaskDuring();
    const heapBefore = await heap();
    const second = await longestTaskDuring();
    const nodes = await page.evaluate<number>('document.querySelectorAll("*").length');
    return { longestTask: Math.max(first, second), nodes, heapBefore, heapAfter: await heap(), scriptBytes };
  } finally {
    await browser.close();
  }
}
