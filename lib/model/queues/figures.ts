// Nearly every change to a queue moves only a few figures. A compact stream sends those under one-letter names.

const PATHS: Record<string, [field: string, part?: string]> = {
  p: ['counts', 'pending'],
  r: ['counts', 'reserved'],
  a: ['counts', 'admitted'],
  s: ['counts', 'suspended'],
  o: ['oldestPendingAt'],
  P: ['subtreeCounts', 'pending'],
  R: ['subtreeCounts', 'reserved'],
  A: ['subtreeCounts', 'admitted'],
  S: ['subtreeCounts', 'suspended'],
  O: ['subtreeOldestPendingAt'],
  u: ['fullestQuota', 'used'],
  gp: ['gpus', 'pending'],
  gr: ['gpus', 'reserved'],
  ga: ['gpus', 'admitted'],
  gs: ['gpus', 'suspended'],
};

export type Figures = Record<string, number | string>;

type Fields = Record<string, unknown>;

function valueAt(row: object, [field, part]: (typeof PATHS)[string]): Figures[string] | undefined {
  const value = (row as Fields)[field];
  return (part ? (value as Fields | undefined)?.[part] : value) as Figures[string] | undefined;
}

/** Those that both rows have, and that differ. */
export function changedFigures(before: object, after: object): Figures {
  const figures: Figures = {};
  for (const [name, path] of Object.entries(PATHS)) {
    const [was, is] = [valueAt(before, path), valueAt(after, path)];
    if (was !== undefined && is !== undefined && was !== is) figures[name] = is;
  }
  return figures;
}

export function withFigures<Row extends object>(row: Row, figures: Figures = {}): Row {
  const changed = { ...row } as Fields;
  for (const [name, value] of Object.entries(figures)) {
    const [field, part] = PATHS[name] ?? [];
    if (field) changed[field] = part ? { ...(changed[field] as Fields), [part]: value } : value;
  }
  return changed as Row;
}
