import { PLACEHOLDER as basePath } from './lib/server/page-templates.js';

/** @type {import('next').NextConfig} */
const config = {
  output: 'standalone',
  poweredByHeader: false,
  // Next adds it to links; lib/paths.ts adds it to everything else.
  basePath,
  env: { NEXT_PUBLIC_BASE_PATH: basePath },
  // That redirect is compiled from the base path, and would lead from / to nowhere without a prefix.
  skipTrailingSlashRedirect: true,
  images: { unoptimized: true },
  // `npm test` checks the types of the whole project, and a first `npm start` should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Otherwise a lock file in a parent folder moves the output.
  outputFileTracingRoot: import.meta.dirname,
  turbopack: { root: import.meta.dirname },
};

export default config;
