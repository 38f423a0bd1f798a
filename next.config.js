import { PHASE_DEVELOPMENT_SERVER } from 'next/constants.js';
import { PLACEHOLDER } from './lib/server/page-templates.js';

/**
 * What Next also needs when it serves the build. scripts/bundles.js writes it beside the build.
 * @satisfies {import('next').NextConfig}
 */
export const SERVING = {
  poweredByHeader: false,
  // Next adds it to links; lib/paths.ts adds it to everything else.
  basePath: PLACEHOLDER,
  // That redirect is compiled from the base path, and would lead from / to nowhere without a prefix.
  skipTrailingSlashRedirect: true,
  images: { unoptimized: true },
  // A page is loaded when it is first asked for, and not while the first list needs the processor.
  experimental: { preloadEntriesOnStart: false },
};

/**
 * @param {string} phase
 * @returns {import('next').NextConfig}
 */
export default function config(phase) {
  const basePath = phase === PHASE_DEVELOPMENT_SERVER ? '' : PLACEHOLDER;
  return {
    ...SERVING,
    basePath,
    env: { NEXT_PUBLIC_BASE_PATH: basePath },
    output: 'standalone',
    allowedDevOrigins: ['127.0.0.1'],
    // `npm test` checks the types of the whole project, and a first `npm start` should not wait for it.
    typescript: { ignoreBuildErrors: true },
    // Otherwise a lock file in a parent folder moves the output.
    outputFileTracingRoot: import.meta.dirname,
    turbopack: { root: import.meta.dirname },
  };
}
