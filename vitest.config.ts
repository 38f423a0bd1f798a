import { defineConfig } from 'vitest/config';

const resolve = { alias: { '@': import.meta.dirname } };

export default defineConfig({
  resolve,
  test: {
    // The default leaves one core idle, and a cluster test mostly waits.
    maxWorkers: 2,
    projects: [
      {
        resolve,
        test: {
          name: 'unit',
          include: ['{lib,cli,components,sandbox,scripts,bench}/**/*.test.ts', 'test/**/*.unit.test.ts'],
          testTimeout: 120_000,
        },
      },
      {
        resolve,
        test: {
          name: 'component',
          include: ['components/**/*.test.tsx'],
          environment: 'happy-dom',
          // Testing Library then clears the page after each test by itself.
          globals: true,
          testTimeout: 120_000,
        },
      },
      {
        resolve,
        test: {
          name: 'cluster',
          include: ['test/**/*.test.ts'],
          exclude: ['**/*.unit.test.ts'],
          globalSetup: 'test/support/build.ts',
          // These limits only end a hang: each file starts a control plane, on machines of any speed.
          testTimeout: 180_000,
          hookTimeout: 240_000,
          expect: { poll: { timeout: 90_000, interval: 100 } },
        },
      },
    ],
  },
});
