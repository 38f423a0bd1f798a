import { MultiMap } from '@/lib/model/common/multimap';
import {
  inScope,
  type NamespaceScope,
  type PendingOrder,
  type QueueRecord,
  type Records,
  type RecordWriter,
  type Tally,
  type WorkRecord,
} from '@/lib/model/records';
import { countAll, isUnfinished } from '@/lib/model/vocabulary';
import { addSums, noSums, sumInto, type WorkSums } from '@/lib/model/workloads/gpus';
import { Bucket, countInto, earlier, emptyTally, swampsSums } from './bucket';
import { Lines } from './lines';
import { QueueIndex } from './queue-index';

export interface StoreListener {
  /** The queue's own record came, changed or went. */
  queueChanged(id: string): void;
  /** The queue's work, children or status counters changed. `uid` is set when the change was to a workload. */
  contentChanged(id: string, uid?: string): void;
}

function bucketKey({ queue, heldIn, namespace }: WorkRecord): string {
  return `${queue} ${heldIn ?? ''} ${namespace}`;
}

/** For detecting real changes. Most updates touch only status counters or the fair share, which no rule uses. */
function changeKeyOf(queue: QueueRecord): string {
  return JSON.stringify({ ...queue, resourceVersion: '', fairSharing: queue.fairSharing?.weight });
}

/** One scheduler's records in one cluster, with indexes and sums that each change keeps up. */
export class Store<Q extends QueueRecord = QueueRecord, W extends WorkRecord = WorkRecord>
  implements Records<Q, W>, RecordWriter<Q, W>
{
  readonly revision = { queues: 0, anything: 0 };
  /** Namespaces that have had work. */
  readonly formerNamespaces = new Set<string>();
  /** By queue, the namespaces whose work has left it. */
  private readonly formerUsers = new Map<string, Set<string>>();
  private readonly followers: ((before: W | undefined, after: W | undefined) => void)[] = [];
  private readonly index = new QueueIndex<Q>();
  private readonly workByKey = new Map<string, W>();
  private readonly workByUid = new Map<string, W>();
  private readonly workByJob = new MultiMap<string, W>();
  private readonly buckets = new Map<string, Bucket<W>>();
  private readonly submittedTo = new MultiMap<string, Bucket<W>>();
  private readonly heldIn = new MultiMap<string, Bucket<W>>();
  private readonly inNamespace = new MultiMap<string, Bucket<W>>();
  /** The reverse of `formerUsers`. */
  private readonly formerQueueIds = new MultiMap<string, string>();
  private sums = noSums();
  private readonly sumsByNamespace = new Map<string, WorkSums>();
  private readonly lines = new Lines<W>();
  private readonly missingQueues = new Set<string>();
  /** Updated incrementally after first use: every change affects the root, and summing its whole tree is costly. */
  private readonly subtreeSums = new Map<string, Tally>();
  private readonly oldestUnknown = new Set<string>();

  constructor(private readonly listener?: StoreListener) {}

  putQueue(queue: Q): void {
    const before = this.queue(queue.id);
    this.index.put(queue);
    this.missingQueues.delete(queue.id);
    if (before && before.uid !== queue.uid) this.forgetUsers(before);
    if (!before || before.parent !== queue.parent) this.treeChanged(before);
    if (before && changeKeyOf(before) === changeKeyOf(queue)) this.listener?.contentChanged(queue.id);
    else this.queueChanged(queue.id);
  }

  removeQueue(id: string): void {
    const queue = this.queue(id);
    if (!queue) return;
    this.index.remove(queue);
    this.treeChanged(queue);
    this.forgetUsers(queue);
    if (this.submittedTo.get(id).size > 0) this.missingQueues.add(id);
    this.queueChanged(id);
  }

  /** Tells `follower` of each change to work at once, where the listener's changes are merged. */
  followWork(follower: (before: W | undefined, after: W | undefined) => void): void {
    this.followers.push(follower);
  }

  putWork(key: string, work: W): void {
    const before = this.takeOut(key, work);
    this.workByKey.set(key, work);
    this.workByUid.set(work.uid, work);
    if (work.topOwner) this.workByJob.add(work.topOwner.uid, work);
    (this.buckets.get(bucketKey(work)) ?? this.openBucket(work)).add(work);
    this.lines.add(work);
    this.account(work, 1);
    for (const follower of this.followers) follower(before, work);
  }

  removeWork(key: string): void {
    const work = this.takeOut(key);
    if (!work) return;
    this.noteFormerUse(work);
    for (const follower of this.followers) follower(work, undefined);
  }

  /** Remembers that a namespace has had work, and in which queue for as long as that exists. */
  noteFormerUse({ namespace, queue }: Pick<W, 'namespace' | 'queue'>): void {
    this.formerNamespaces.add(namespace);
    const users = this.formerUsers.get(queue) ?? new Set();
    if (!this.index.byId.has(queue) || users.has(namespace)) return;
    this.formerUsers.set(queue, users.add(namespace));
    this.formerQueueIds.add(namespace, queue);
    this.listener?.contentChanged(queue);
  }

  queue(id: string): Q | undefined {
    return this.index.byId.get(id);
  }

  queues(): Iterable<Q> {
    return this.index.byId.values();
  }

  children(id: string): Q[] {
    return this.index.children(id);
  }

  /** The queue whose quota its work takes: itself, or the one that it feeds. */
  grantorOf(queue: Q): Q | undefined {
    return queue.feedsParent ? this.queue(queue.parent ?? '') : queue;
  }

  ancestors(id: string): Q[] {
    return this.index.ancestors(id);
  }

  descendants(id: string): Q[] {
    return this.index.descendants(id);
  }

  work(uid: string): W | undefined {
    return this.workByUid.get(uid);
  }

  /** By the key that it was put under. */
  workAt(key: string): W | undefined {
    return this.workByKey.get(key);
  }

  allWork(): Iterable<W> {
    return this.workByKey.values();
  }

  workOfJob({ uid, namespace, topOwner }: Pick<W, 'uid' | 'namespace' | 'topOwner'>): W[] {
    const all = topOwner ? [...this.workByJob.get(topOwner.uid)] : [this.work(uid)];
    // An owner reference can hold the UID of another namespace's job.
    return all.filter((one): one is W => one?.namespace === namespace);
  }

  workOf(id: string): W[] {
    return this.bucketsOf(id).flatMap((bucket) => [...bucket.members]);
  }

  lineOf(id: string): PendingOrder<W> {
    return this.lines.of(id);
  }

  namespacesOf(id: string): string[] {
    return this.bucketsOf(id).map(({ namespace }) => namespace);
  }

  /** The namespaces that have work in the queue, or have had. */
  usersOf(id: string): string[] {
    return [...this.namespacesOf(id), ...(this.formerUsers.get(id) ?? [])];
  }

  namespacesWithQueues(): Iterable<string> {
    return this.index.idsByNamespace.keys();
  }

  namespacesWithWork(): Set<string> {
    return new Set(this.inNamespace.keys());
  }

  workIn(scope: NamespaceScope): W[] {
    if (scope === 'all') return [...this.allWork()];
    const found: W[] = [];
    for (const namespace of scope)
      for (const { members } of this.inNamespace.get(namespace)) for (const work of members) found.push(work);
    return found;
  }

  /** The queues that lie in these namespaces, and those that have their work or have had. */
  queuesFor(scope: NamespaceScope): Q[] {
    if (scope === 'all') return [...this.queues()];
    const ids = [...scope].flatMap((one) => [
      ...this.index.idsByNamespace.get(one),
      ...this.formerQueueIds.get(one),
      ...[...this.inNamespace.get(one)].flatMap(({ queue, heldIn }) => [
        queue,
        heldIn ?? (this.queue(queue)?.feedsParent ? this.queue(queue)?.parent : undefined),
      ]),
    ]);
    return [...new Set(ids)].flatMap((id) => this.queue(id ?? '') ?? []);
  }

  tally(id: string, scope: NamespaceScope = 'all'): Tally {
    return this.sum(this.bucketsOf(id), scope);
  }

  subtreeTally(id: string, scope: NamespaceScope = 'all'): Readonly<Tally> {
    const kept = scope === 'all' ? this.subtreeSums.get(id) : undefined;
    if (this.oldestUnknown.has(id) && scope === 'all') this.findOldest(id, kept);
    if (kept) return kept;
    const ids = [id, ...this.descendants(id).map((queue) => queue.id)];
    const sums = this.sum(
      ids.flatMap((one) => [...this.submittedTo.get(one)]),
      scope,
    );
    if (scope === 'all' && this.index.byId.has(id)) this.subtreeSums.set(id, sums);
    return sums;
  }

  /** Whether queues below it have work that it does not count as its own. */
  hasSubtree(id: string): boolean {
    return this.index.childIds.get(id).size > this.index.feederIds.get(id).size;
  }

  talliesByNamespace(id: string): Map<string, Tally> {
    const tallies = new Map<string, Tally>();
    for (const bucket of this.bucketsOf(id)) {
      const tally = tallies.get(bucket.namespace) ?? emptyTally();
      bucket.addTo(tally);
      tallies.set(bucket.namespace, tally);
    }
    return tallies;
  }

  /** The ids of queues that work refers to but that do not exist. */
  missingQueueIds(): Iterable<string> {
    return this.missingQueues;
  }

  /** Every workload once, and how many of the unfinished have no queue. */
  total(scope: NamespaceScope = 'all'): WorkSums & { withoutQueue: number } {
    const sums = noSums();
    const parts = scope === 'all' ? [this.sums] : [...scope].map((one) => this.sumsByNamespace.get(one));
    for (const part of parts) if (part) addSums(sums, part);
    const orphans = [...this.missingQueues].flatMap((id) => [...this.submittedTo.get(id)]);
    return { ...sums, withoutQueue: countAll(this.sum(orphans, scope).counts) };
  }

  /** Work counts in the queue it was submitted to, and in the queue that grants, or would grant, its quota. */
  private bucketsOf(id: string): Bucket<W>[] {
    const buckets = [...this.submittedTo.get(id), ...this.heldIn.get(id)];
    for (const feeder of this.index.feederIds.get(id))
      for (const bucket of this.submittedTo.get(feeder)) if (!bucket.heldIn) buckets.push(bucket);
    return buckets;
  }

  private sum(buckets: Bucket<W>[], scope: NamespaceScope): Tally {
    const total = emptyTally();
    for (const bucket of buckets) if (inScope(scope, bucket.namespace)) bucket.addTo(total);
    return total;
  }

  /** The entries that `next` is about to overwrite stay, because a Map grows by each one that is deleted and set again. */
  private takeOut(key: string, next?: W): W | undefined {
    const work = this.workByKey.get(key);
    const bucket = work && this.buckets.get(bucketKey(work));
    if (!work || !bucket) return undefined;
    if (!next) this.workByKey.delete(key);
    if (work.uid !== next?.uid && this.workByUid.get(work.uid) === work) this.workByUid.delete(work.uid);
    if (work.topOwner) this.workByJob.delete(work.topOwner.uid, work);
    bucket.remove(work);
    this.lines.remove(work);
    if (bucket.members.size === 0) this.closeBucket(bucketKey(work), bucket);
    this.account(work, -1);
    return work;
  }

  private queueChanged(id: string): void {
    this.revision.queues++;
    this.revision.anything++;
    this.listener?.queueChanged(id);
  }

  private forgetUsers({ id }: Q): void {
    for (const user of this.formerUsers.get(id) ?? []) this.formerQueueIds.delete(user, id);
    this.formerUsers.delete(id);
  }

  private treeChanged(left: Q | undefined): void {
    this.subtreeSums.clear();
    if (left?.parent) this.listener?.contentChanged(left.parent);
  }

  private openBucket(work: W): Bucket<W> {
    const bucket = new Bucket<W>(work.queue, work.heldIn, work.namespace);
    this.buckets.set(bucketKey(work), bucket);
    this.submittedTo.add(bucket.queue, bucket);
    this.inNamespace.add(bucket.namespace, bucket);
    if (bucket.heldIn) this.heldIn.add(bucket.heldIn, bucket);
    if (!this.index.byId.has(bucket.queue)) this.missingQueues.add(bucket.queue);
    return bucket;
  }

  private closeBucket(key: string, bucket: Bucket<W>): void {
    this.buckets.delete(key);
    this.submittedTo.delete(bucket.queue, bucket);
    this.inNamespace.delete(bucket.namespace, bucket);
    if (bucket.heldIn) this.heldIn.delete(bucket.heldIn, bucket);
    if (this.submittedTo.get(bucket.queue).size === 0) this.missingQueues.delete(bucket.queue);
  }

  /** Runs often, as the oldest work is usually admitted next, so it reuses the children's totals. */
  private findOldest(id: string, sums: Tally | undefined): void {
    this.oldestUnknown.delete(id);
    if (!sums) return;
    let oldest = this.sum([...this.submittedTo.get(id)], 'all').oldestPendingAt;
    for (const child of this.index.childIds.get(id))
      oldest = earlier(oldest, this.subtreeTally(child).oldestPendingAt);
    sums.oldestPendingAt = oldest;
  }

  private accountAbove(work: W, sign: 1 | -1): void {
    const line = [work.queue, ...this.ancestors(work.queue).map((queue) => queue.id)];
    // In a cycle of parents, `findOldest` cannot rely on the children's totals, so the cached sums are dropped.
    const cyclic = this.index.byId.has(this.queue(line.at(-1) ?? '')?.parent ?? '');
    for (const id of line) {
      const sums = this.subtreeSums.get(id);
      if (cyclic || swampsSums(work)) this.subtreeSums.delete(id);
      else if (sums && !countInto(sums, work, sign)) this.oldestUnknown.add(id);
    }
  }

  private account(work: W, sign: 1 | -1): void {
    this.revision.anything++;
    if (isUnfinished(work.state)) {
      const sums = this.sumsByNamespace.get(work.namespace) ?? noSums();
      sumInto(sums, work, sign);
      if (countAll(sums.counts) > 0) this.sumsByNamespace.set(work.namespace, sums);
      else this.sumsByNamespace.delete(work.namespace);
      sumInto(this.sums, work, sign);
      if (this.sumsByNamespace.size === 0) this.sums = noSums();
    }
    if (this.subtreeSums.size > 0) this.accountAbove(work, sign);
    this.listener?.contentChanged(work.queue, work.uid);
    if (work.heldIn) this.listener?.contentChanged(work.heldIn, work.uid);
  }
}
