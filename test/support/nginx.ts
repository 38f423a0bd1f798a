import { findTool } from '@/sandbox/binaries';
import { freePort } from '@/sandbox/support/ports';
import type { Workspace } from '@/sandbox/support/workspace';

const EVERYTHING = 'location / { proxy_pass http://sluice; proxy_set_header Host $http_host; }';

/** Real nginx in front of `upstreams`, with its default buffering. Undefined where it cannot be had. */
export async function startNginx(workspace: Workspace, upstreams: string[], locations = EVERYTHING) {
  const nginx = await findTool('nginx', 'nginx');
  if (!nginx) return undefined;
  const port = await freePort();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${workspace.dir}/nginx-${kind};`,
  );
  // As root it looks up an account for its workers, and conda-forge's default has no group on Debian.
  const account = process.getuid?.() === 0 ? 'user root;' : '';
  const config = `
    ${account} daemon off; master_process off; pid nginx-${port}.pid; error_log stderr;
    events {}
    http {
      access_log off; ${temporary.join(' ')}
      gzip on; gzip_types *; gzip_proxied any;
      upstream sluice { ${upstreams.map((url, index) => `server ${new URL(url).host}${index ? ' backup' : ''};`).join(' ')} }
      server {
        listen 127.0.0.1:${port};
        ${locations}
      }
    }`;
  const file = workspace.write(`nginx-${port}.conf`, config);
  const program = await workspace.run(`nginx-${port}`, nginx, [
    '-e',
    'stderr',
    '-p',
    workspace.dir,
    '-c',
    file,
  ]);
  const url = `http://127.0.0.1:${port}`;
  await program.waitUntil('nginx to answer', () => fetch(url));
  return { url, stop: program.stop };
}
