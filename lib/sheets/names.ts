import type { Row } from './sheet';

/** In lower case. Empty for an empty cell. */
export function nameIn<Column extends string>(row: Row<Column>, column: Column): string {
  const name = row.cells[column].toLowerCase();
  if (/^([a-z0-9][-\w./:]{0,316})?$/.test(name)) return name;
  return row.refuse(column, 'is not a Kubernetes name', 'Type it as kubectl shows it.');
}

/** Takes `gpu` for `nvidia.com/gpu`. `name` is in lower case. */
export function namesResource(name: string, resource: string): boolean {
  return resource.toLowerCase() === name || resource.toLowerCase().endsWith(`/${name}`);
}
