import { MultiMap } from '@/lib/model/common/multimap';
import type { WorkRecord } from '@/lib/model/records';
import { countAll, isUnfinished } from '@/lib/model/vocabulary';
import { noSums, sumInto, type WorkSums } from '@/lib/model/workloads/gpus';
import type { SourceChanges, SourceData } from './source-parts';

export interface WorkIn {
  source: SourceData;
  work: WorkRecord;
}

interface Link extends WorkIn {
  original: WorkIn | undefined;
}

function nameOf({ namespace, name }: WorkRecord): string {
  return `${namespace}/${name}`;
}

/** Links MultiKueue's copies in worker clusters to the manager's workloads. A copy has its original's name. */
export class Copies {
  private readonly sources: SourceData[] = [];
  private readonly links = new Map<string, Link>();
  private readonly linksByName = new MultiMap<string, Link>();
  private readonly linksByOriginal = new MultiMap<string, Link>();
  /** Of unfinished copies: by worker, manager and namespace. */
  private readonly counts = new Map<SourceData, Map<SourceData, Map<string, WorkSums>>>();

  join(source: SourceData): void {
    this.sources.push(source);
  }

  advance(source: SourceData, changes: SourceChanges): void {
    if (this.sources.every(({ cluster }) => cluster === source.cluster)) return;
    for (const uid of changes.work) {
      const work = source.store.work(uid);
      const own = this.links.get(uid);
      if (own) this.unlink(own);
      if (work?.isCopy) this.link({ source, work });
      else if (this.links.size > 0) {
        const copies = [
          ...this.linksByOriginal.get(uid),
          ...(work ? this.linksByName.get(nameOf(work)) : []),
        ];
        for (const copy of new Set(copies)) this.link(this.unlink(copy));
      }
    }
  }

  originalOf({ uid }: WorkRecord): WorkIn | undefined {
    return this.links.get(uid)?.original;
  }

  copiesOf({ uid }: WorkRecord): WorkIn[] {
    return [...this.linksByOriginal.get(uid)];
  }

  /** By namespace. */
  countsIn(worker: SourceData, manager: SourceData): ReadonlyMap<string, WorkSums> {
    return this.counts.get(worker)?.get(manager) ?? new Map();
  }

  private link({ source, work }: WorkIn): void {
    const [original] = this.sources.flatMap((other) => {
      const found = other === source ? undefined : other.store.workAt(nameOf(work));
      return found && !found.isCopy ? [{ source: other, work: found }] : [];
    });
    const link = { source, work, original };
    this.links.set(work.uid, link);
    this.linksByName.add(nameOf(work), link);
    if (original) this.linksByOriginal.add(original.work.uid, link);
    this.count(link, 1);
  }

  private unlink(link: Link): WorkIn {
    this.links.delete(link.work.uid);
    this.linksByName.delete(nameOf(link.work), link);
    if (link.original) this.linksByOriginal.delete(link.original.work.uid, link);
    this.count(link, -1);
    return link;
  }

  private count({ source, work, original }: Link, sign: 1 | -1): void {
    const { namespace, state } = work;
    if (!original || !isUnfinished(state)) return;
    const managers = this.counts.get(source) ?? new Map<SourceData, Map<string, WorkSums>>();
    const namespaces = managers.get(original.source) ?? new Map<string, WorkSums>();
    const sums = namespaces.get(namespace) ?? noSums();
    sumInto(sums, work, sign);
    this.counts.set(source, managers.set(original.source, namespaces.set(namespace, sums)));
    if (countAll(sums.counts) === 0) namespaces.delete(namespace);
  }
}
