import { generate } from 'selfsigned';
import { LOOPBACK } from '../support/ports';
import type { Workspace } from '../support/workspace';

/** One certificate for loopback that is its own CA. It serves the API server and every webhook. */
export interface Certificate {
  cert: string;
  key: string;
  /** `cert` in base64, as webhook configurations and kubeconfigs take it. */
  caBundle: string;
  /** `tls.crt` and `tls.key`, in one folder. */
  certFile: string;
  keyFile: string;
}

const CLOCK_SLACK_MS = 3_600_000;

export async function createCertificate(workspace: Workspace): Promise<Certificate> {
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'sluice-sandbox' }], {
    // RSA, because the key also signs service-account tokens and not every program takes another kind.
    keySize: 2048,
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() - CLOCK_SLACK_MS),
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'keyUsage', digitalSignature: true, keyEncipherment: true, keyCertSign: true },
      {
        name: 'subjectAltName',
        altNames: [
          { type: 2, value: 'localhost' },
          { type: 7, ip: LOOPBACK },
        ],
      },
    ],
  });
  return {
    cert,
    key,
    caBundle: Buffer.from(cert).toString('base64'),
    certFile: workspace.write('certs/tls.crt', cert),
    keyFile: workspace.write('certs/tls.key', key),
  };
}
