import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { parse } from 'yaml';
import { z } from 'zod';
import { messageOf } from '@/lib/kube/errors';

export const KUBERNETES_MINOR = '1.34';
export const ENVTEST_INDEX =
  'https://raw.githubusercontent.com/kubernetes-sigs/controller-tools/HEAD/envtest-releases.yaml';

const indexSchema = z.object({
  releases: z.record(z.string(), z.record(z.string(), z.object({ hash: z.string(), selfLink: z.string() }))),
});

const GO_ARCHITECTURES: Record<string, string> = { x64: 'amd64', ppc64: 'ppc64le' };
export const PLATFORM = `${process.platform}-${GO_ARCHITECTURES[process.arch] ?? process.arch}`;
const PROGRESS_BYTES = 10_000_000;

async function download(url: string): Promise<Response> {
  const response = await fetch(url).catch((error: Error) => {
    throw new Error(`cannot reach ${url}: ${messageOf(error.cause ?? error)}`);
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

async function findArchive(indexUrl: string): Promise<{ hash: string; selfLink: string }> {
  const index = indexSchema.safeParse(parse(await (await download(indexUrl)).text(), { logLevel: 'silent' }));
  if (!index.success) throw new Error(`${indexUrl} is not a list of envtest releases`);
  const newest = Object.entries(index.data.releases)
    .filter(([tag]) => tag.startsWith(`v${KUBERNETES_MINOR}.`) && !tag.includes('-'))
    .sort(([a], [b]) => b.localeCompare(a, 'en', { numeric: true }))
    .map(([tag, archives]) => archives[`envtest-${tag}-${PLATFORM}.tar.gz`])
    .find(Boolean);
  if (!newest) throw new Error(`${indexUrl} lists no Kubernetes ${KUBERNETES_MINOR} for ${PLATFORM}`);
  return newest;
}

/** Returns the folder that holds the programs. Nothing is unpacked unless its checksum is the listed one. */
export async function downloadEnvtest(
  indexUrl: string,
  folder: string,
  progress: (message: string) => void,
): Promise<string> {
  const { hash, selfLink } = await findArchive(indexUrl);
  const { body, headers } = await download(selfLink);
  const total = Number(headers.get('content-length'));
  const megabytes = (bytes: number): number => Math.round(bytes / 1e6);
  const digest = createHash('sha512');
  async function* measure(): AsyncGenerator<Uint8Array> {
    let received = 0;
    let reported = 0;
    for await (const chunk of body as unknown as AsyncIterable<Uint8Array>) {
      digest.update(chunk);
      received += chunk.length;
      if (received - reported >= PROGRESS_BYTES || received === total) {
        reported = received;
        progress(`  ${megabytes(received)}${total ? ` of ${megabytes(total)}` : ''} MB`);
      }
      yield chunk;
    }
  }
  const archive = path.join(folder, 'envtest.tar.gz');
  await pipeline(measure(), createWriteStream(archive)).catch((error: unknown) => {
    throw new Error(`the download of ${selfLink} broke off: ${messageOf(error)}`);
  });
  if (digest.digest('hex') !== hash)
    throw new Error(`${selfLink} does not have the checksum that the index lists`);
  await promisify(execFile)('tar', ['-xzf', archive, '-C', folder]);
  await rm(archive);
  return path.join(folder, 'controller-tools', 'envtest');
}
