import { setFlagsFromString } from 'node:v8';
import { pino } from 'pino';
import type { Connection } from '@/lib/kube/kubeconfig';
import { pause, systemClock } from '@/lib/model/common/clock';
import { listed } from '@/lib/model/common/words';
import type { NextApp } from '@/lib/server/next';
import { serve, type ServeOptions } from '@/lib/server/serve';
import type { Settings } from '@/lib/server/settings';
import { BUILT_PAGES, LEDGER_SCRIPT } from './built';

// A frozen API server must not keep the process from ending.
const SHUTDOWN_MS = 5_000;

interface RunOptions extends Pick<ServeOptions, 'generatePast'> {
  /** Runs after the server has stopped. */
  cleanUp?: () => Promise<void>;
  nextApp?: NextApp | undefined;
}

/** Serves until a signal asks it to stop. */
export async function runServer(
  settings: Settings,
  connections: Connection[],
  { cleanUp, nextApp = BUILT_PAGES, generatePast }: RunOptions = {},
): Promise<void> {
  // Left to itself on a large machine, V8 lets the heap grow to four times what is live.
  setFlagsFromString('--heap-growing-percent=25');
  // Where cores are scarce, a young collection would wait for helper threads that are not running.
  setFlagsFromString('--no-parallel-scavenge');
  const logger = pino(
    {
      level: settings.logLevel,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    process.stderr,
  );
  const server = await serve({
    settings,
    connections,
    logger,
    nextApp,
    ledgerScript: LEDGER_SCRIPT,
    generatePast,
  });
  const clusters = listed(
    server.runtime.clusters.map(({ name }) => name),
    10,
  );
  console.log(`Sluice is serving ${clusters}${settings.readOnly ? ', read-only,' : ''} at ${server.url}`);

  let stopping = false;
  const stop = async (): Promise<void> => {
    if (stopping) return;
    stopping = true;
    await Promise.race([server.stop(), pause(systemClock, SHUTDOWN_MS)]);
    await cleanUp?.();
    process.exit(0);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void stop());
}
