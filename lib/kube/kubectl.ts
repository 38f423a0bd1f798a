import { parseApiVersion, qualifiedName, type Resource } from './types';

export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A resource or a kind as kubectl takes it, such as `deployment.apps`. */
export function kubectlType(type: Resource | { apiVersion: string; kind: string }): string {
  if (!('kind' in type)) return qualifiedName(type);
  return qualifiedName({ group: parseApiVersion(type.apiVersion).group, plural: type.kind.toLowerCase() });
}
