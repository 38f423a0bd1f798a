export interface QueueAddress {
  /** The id's first part: `clusterqueue`, `localqueue` or `volcano`. */
  prefix: string;
  namespace?: string | undefined;
  name: string;
}

export function queueId({ prefix, namespace, name }: QueueAddress): string {
  return namespace ? `${prefix}:${namespace}:${name}` : `${prefix}:${name}`;
}

/** Kubernetes names hold no colon, so the parts are unambiguous. */
export function parseQueueId(id: string): QueueAddress | undefined {
  const [prefix, first, second, ...rest] = id.split(':');
  if (!prefix || !first || second === '' || rest.length > 0) return undefined;
  return second ? { prefix, namespace: first, name: second } : { prefix, name: first };
}

/** As a person would name it: `research`, or `team-a/main`. */
export function queueLabel(id: string): string {
  const address = parseQueueId(id);
  if (!address) return id;
  return address.namespace ? `${address.namespace}/${address.name}` : address.name;
}

/** A queue's name as a part of the name of one of Sluice's own objects. */
export function namePart(name: string): string {
  return name.replaceAll('.', '-').slice(0, 30);
}
