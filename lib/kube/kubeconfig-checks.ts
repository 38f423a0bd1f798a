// Rejects the malformed kubeconfig fields that kubectl rejects. Node accepts most of them, and the failure would then
// look like a network error.

import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Fields } from './kubeconfig-files';

/** Makes the error for a field. `fault` never quotes the value, which may be a secret. */
export type Damaged = (field: string, fault: string) => Error;

interface Pem {
  field: string;
  /** "names ca.crt, which ", or nothing for data in the kubeconfig itself. */
  lead: string;
  text: string;
}

const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g;
// kubectl reads YAML 1.1.
const YES = /^(y|yes|on)$/i;
const NO = /^(n|no|off)$/i;

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'does not exist',
  EISDIR: 'is a folder',
  EACCES: 'you may not read',
};

function textOf(fields: Fields, field: string, damaged: Damaged): string {
  const value = fields[field] ?? '';
  if (typeof value !== 'string') throw damaged(field, 'is not a string');
  return value;
}

function readNamedFile(fields: Fields, field: string, damaged: Damaged): Pem | undefined {
  const file = textOf(fields, field, damaged);
  if (!file) return undefined;
  // Someone who left out "-data" has put a key where its path belongs.
  if (/-----BEGIN|LS0tLS1CRUdJTi/.test(file))
    throw damaged(field, `holds data, not a path. Data belongs in ${field}-data`);
  const lead = `names ${file}, which `;
  try {
    return { field, lead, text: readFileSync(file, 'utf8') };
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    throw damaged(field, lead + (FILE_FAULTS[code] ?? `cannot be read (${code})`));
  }
}

function readData(fields: Fields, field: string, damaged: Damaged): Pem | undefined {
  // kubectl's base64 decoder ignores line breaks, but no other whitespace.
  const data = textOf(fields, field, damaged).replace(/[\r\n]/g, '');
  if (!data) return undefined;
  if (data.includes('-----BEGIN'))
    throw damaged(field, 'is not base64: it is PEM that has yet to be encoded');
  if (!/^[A-Za-z0-9+/]*={0,2}$/.test(data)) throw damaged(field, 'is not base64');
  if (data.length % 4 !== 0) throw damaged(field, 'is not base64, or is cut short');
  return { field, lead: '', text: Buffer.from(data, 'base64').toString() };
}

/** From the file that `field` names, or else from its `-data` twin. */
function readPem(fields: Fields, field: string, damaged: Damaged): Pem | undefined {
  const data = readData(fields, `${field}-data`, damaged);
  const file = readNamedFile(fields, field, damaged);
  return file?.text ? file : data;
}

function certificatesIn(
  { field, lead, text }: Pem,
  damaged: Damaged,
): [X509Certificate, ...X509Certificate[]] {
  const [first, ...others] = (text.match(CERTIFICATE) ?? []).flatMap((block) => {
    try {
      return new X509Certificate(block);
    } catch {
      return [];
    }
  });
  if (first) return [first, ...others];
  const begun = text.includes('BEGIN CERTIFICATE');
  throw damaged(
    field,
    lead + (begun ? 'holds a certificate that is cut short or altered' : 'holds no PEM certificate'),
  );
}

/** Drops damaged certificates from a bundle: kubectl skips them, but Node stops reading at the first. */
function withWholeCertificates(fields: Fields, pem: Pem, damaged: Damaged): Fields {
  const whole = certificatesIn(pem, damaged);
  if (whole.length === pem.text.split('-----BEGIN CERTIFICATE').length - 1) return fields;
  const field = pem.field.replace(/-data$/, '');
  return { ...fields, [field]: undefined, [`${field}-data`]: Buffer.from(whole.join('')).toString('base64') };
}

function keyIn({ field, lead, text }: Pem, damaged: Damaged): KeyObject {
  if (text.includes('ENCRYPTED')) throw damaged(field, `${lead}holds a key that needs a passphrase`);
  try {
    return createPrivateKey(text);
  } catch {
    const begun = text.includes('PRIVATE KEY');
    throw damaged(
      field,
      lead + (begun ? 'holds a key that is cut short or altered' : 'holds no PEM private key'),
    );
  }
}

function skipsVerifying(cluster: Fields, damaged: Damaged): boolean {
  const field = 'insecure-skip-tls-verify';
  const value = cluster[field] ?? false;
  if (typeof value === 'boolean') return value;
  if (typeof value === 'string' && (YES.test(value) || NO.test(value))) return YES.test(value);
  throw damaged(field, 'must be true or false, without quotes');
}

/** Gives the fields as KubeConfig needs them. Over plain HTTP, certificates are never parsed. */
export function checkedCluster(cluster: Fields, tls: boolean, damaged: Damaged): Fields {
  textOf(cluster, 'tls-server-name', damaged);
  const proxy = textOf(cluster, 'proxy-url', damaged);
  if (proxy && !(/^(https?|socks\w*):\/\//i.test(proxy) && URL.canParse(proxy)))
    throw damaged('proxy-url', 'is not an http, https or socks5 address');
  // KubeConfig refuses plain HTTP (kubectl proxy) unless told to skip verification.
  const checked = { ...cluster, 'insecure-skip-tls-verify': skipsVerifying(cluster, damaged) || !tls };
  const authority = readPem(cluster, 'certificate-authority', damaged);
  if (!authority || !tls) return checked;
  return withWholeCertificates(checked, authority, damaged);
}

function checkToken(field: string, lead: string, token: string, damaged: Damaged): void {
  if (/[^\t\x20-\x7e]/.test(token.trim()))
    throw damaged(field, `${lead}holds a line break or another character that no token has`);
}

export function checkedUser(user: Fields, tls: boolean, damaged: Damaged): Fields {
  const token = textOf(user, 'token', damaged);
  const tokenFile = readNamedFile(user, 'tokenFile', damaged);
  if (tokenFile && !token && !tokenFile.text.trim()) throw damaged('tokenFile', `${tokenFile.lead}is empty`);
  if (tokenFile?.text) checkToken('tokenFile', tokenFile.lead, tokenFile.text, damaged);
  else checkToken('token', '', token, damaged);
  const { command } = (user.exec ?? {}) as { command?: unknown };
  if (user.exec && !(command && typeof command === 'string')) throw damaged('exec', 'has no command');

  const certificate = readPem(user, 'client-certificate', damaged);
  const key = readPem(user, 'client-key', damaged);
  if (!tls) return user;
  for (const [field, pem] of Object.entries({ 'client-certificate': certificate, 'client-key': key }))
    if (user[field] && !pem) throw damaged(field, `names ${String(user[field])}, which is empty`);
  const leaf = certificate && certificatesIn(certificate, damaged)[0];
  const privateKey = key && keyIn(key, damaged);
  if (!certificate || !leaf) return user;
  if (!key || !privateKey) throw damaged(certificate.field, 'comes without client-key-data or client-key');
  if (!leaf.checkPrivateKey(privateKey))
    throw damaged(key.field, `${key.lead}is not the key of the certificate in ${certificate.field}`);
  return withWholeCertificates(user, certificate, damaged);
}
