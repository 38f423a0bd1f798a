/** Fixed at build time. Next adds it to links; lib/paths.ts adds it to everything else. */
const basePath = process.env.SLUICE_BUILD_BASE_PATH ?? '';

/** @type {import('next').NextConfig} */
const config = {
  output: 'standalone',
  poweredByHeader: false,
  basePath,
  env: { NEXT_PUBLIC_BASE_PATH: basePath },
  images: { unoptimized: true },
  // `npm test` checks the types of the whole project, and a first `npm start` should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Otherwise a lock file in a parent folder moves the output.
  outputFileTracingRoot: import.meta.dirname,
  turbopack: { root: import.meta.dirname },
};

export default config;
