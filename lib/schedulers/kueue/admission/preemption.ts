// Whom a job preempts while fair sharing is off:
// https://github.com/kubernetes-sigs/kueue/tree/v0.19.2/pkg/scheduler/preemption/classical

import { bookJob, bookJobs, borrowsAny, Candidates, type Claim, fewestOf, hasRoom } from './candidates';
import { byVictimOrder, type Job } from './jobs';
import { type Cell, keptFreeIn, unusedIn, type Usage } from './lending';
import type { Books } from './line';
import type { Node } from './tree';

/** The order in which queues give up work. `OWED`: they borrow from a branch that has quota for the job. */
const OWED = 0;
const OTHER = 1;
const OWN = 2;

interface Source {
  candidates: Candidates;
  standing: number;
  /** The lowest cohort above both queues. */
  common: Node | undefined;
}

function sourcesOf({ usage, lines }: Books, claim: Claim): Source[] {
  const { line, takes, lacking } = claim;
  const sources: Source[] = [];
  const collect = (node: Node, standing: number, common: Node): void => {
    if (!borrowsAny(usage, node, lacking)) return;
    const other = lines[node.index];
    const candidates = other && new Candidates(claim, other);
    if (candidates?.next) sources.push({ candidates, standing, common });
    for (const child of node.children) collect(child, standing, common);
  };
  const wanted = takes.map(({ amount }) => amount);
  let owed = false;
  for (let node = line.node; node.parent && line.policies.reclaim !== 'Never'; node = node.parent) {
    let within = true;
    for (const [at, { column }] of takes.entries()) {
      const [cell, amount] = [node.cells[column] as Cell, wanted[at] ?? 0];
      within &&= amount <= unusedIn(usage, cell);
      wanted[at] = Math.max(0, amount - keptFreeIn(usage, cell));
    }
    owed ||= within;
    for (const sibling of node.parent.children)
      if (sibling !== node) collect(sibling, owed ? OWED : OTHER, node.parent);
  }
  const own = new Candidates(claim, line);
  if (own.next) sources.push({ candidates: own, standing: OWN, common: undefined });
  return sources;
}

function stillBorrows(usage: Usage, { candidates, common }: Source, lacking: number[]): boolean {
  for (let node: Node | undefined = candidates.line.node; node && node !== common; node = node.parent)
    if (!borrowsAny(usage, node, lacking)) return false;
  return true;
}

function nextSource(sources: Source[]): Source | undefined {
  let best: Source | undefined;
  for (const source of sources) {
    const job = source.candidates.next;
    const rival = best?.candidates.next;
    if (!job) continue;
    if (!best || !rival) best = source;
    else if (!job.evictedBy !== !rival.evictedBy) best = job.evictedBy ? source : best;
    else if ((source.standing - best.standing || byVictimOrder(job, rival)) < 0) best = source;
  }
  return best;
}

function search(usage: Usage, claim: Claim, sources: Source[], mayBorrow: boolean): Job[] | undefined {
  const highest = Math.min(claim.job.priority - 1, claim.line.policies.borrowsUpTo ?? -Infinity);
  const victims: Job[] = [];
  for (const { candidates } of sources) candidates.rewind();
  for (let source = nextSource(sources); source; source = nextSource(sources)) {
    const { candidates, standing } = source;
    const victim = candidates.next as Job;
    const outOfReach = mayBorrow && standing === OTHER && victim.priority > highest;
    if (outOfReach && victim.evictedBy) candidates.advance();
    else if (outOfReach || (standing !== OWN && !stillBorrows(usage, source, claim.lacking)))
      candidates.next = undefined;
    else {
      candidates.advance();
      victims.push(victim);
      bookJob(usage, victim, -1);
      if (hasRoom(usage, claim.takes, mayBorrow)) return fewestOf(usage, victims, claim.takes, mayBorrow);
    }
  }
  bookJobs(usage, victims, 1);
  return undefined;
}

export function classicVictims(books: Books, claim: Claim): Job[] | undefined {
  const { usage } = books;
  const { node, policies } = claim.line;
  const sources = sourcesOf(books, claim);
  const mustNotBorrow = policies.borrowsUpTo === undefined;
  const isFull = claim.lacking.some((column) => unusedIn(usage, node.cells[column] as Cell) <= 0);
  if (sources.every(({ standing }) => standing === OWN) || (mustNotBorrow && isFull))
    return search(usage, claim, sources, true);
  const borrowFirst = !mustNotBorrow || sources.some(({ standing }) => standing === OWED);
  return search(usage, claim, sources, borrowFirst) ?? search(usage, claim, sources, !borrowFirst);
}
