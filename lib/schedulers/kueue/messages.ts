// What Kueue writes on a waiting Workload's QuotaReserved condition. Before v0.20 the reason is `Pending` or
// `Inadmissible` for nearly everything, so only the message tells. No other file matches Kueue's wording.
// https://github.com/kubernetes-sigs/kueue/tree/v0.19.2/pkg/scheduler

import { remembered } from '@/lib/model/common/intern';

export type Cause =
  /** No message, or one that only says why the wait began. */
  | 'none'
  | 'queue'
  | 'namespace'
  | 'failedChecks'
  | 'admissionGate'
  | 'onHold'
  | 'preemptionGate'
  | 'preempting'
  | 'podsReady'
  | 'topology'
  /** The free quota went to other work in the same cycle, or is kept for it. */
  | 'overtaken'
  | 'quota'
  | 'tooLarge'
  | 'noFlavor'
  /** Anything else, recognised or not. Free quota does not end it. */
  | 'refused';

export interface RejectedFlavor {
  podSet: string | undefined;
  flavor: string;
  /** Only `nodes` can be checked against the ResourceFlavor. */
  by: 'nodes' | 'topology' | 'pinning';
}

export interface Attempt {
  cause: Cause;
  /** For a refusal that is recognised: what it means. */
  meaning?: string | undefined;
  /** The finding comes from flavor assignment, so it applies to all work with the same pod sets. */
  ofFlavors?: boolean;
  /** Resources that Kueue counts, and the ClusterQueue has no quota for. */
  uncovered: string[];
  rejected: RejectedFlavor[];
  /** Its cause cannot be checked against the quota, as it has no message or an unrecognised part. */
  unverifiable?: boolean;
}

type Rule = [pattern: RegExp, cause: Cause, meaning?: string];

/** The first match wins. Each version noted below is the oldest in which that wording was seen. */
const MESSAGES: Rule[] = [
  // v0.14: an eviction's message is copied here when the quota is given back.
  [
    /^(Preempted|Evicted) (to|due to|by) |^Exceeded the PodsReady timeout|^The workload is deactivated/,
    'none',
  ],
  // v0.19
  [/^(Workload no longer on hold|AdmissionGatedBy cleared|Workload is pending evaluation)/, 'none'],
  [/^A more favorable variant is already admitted/, 'none'],
  // v0.14
  [/^(Local|Cluster)Queue \S* (is inactive|is stopped|is terminating|doesn't exist|not found)/, 'queue'],
  [/^The \w+Queue is stopped/, 'queue'],
  // v0.14 with a capital, v0.19 without.
  [/^workload namespace doesn't match/i, 'namespace'],
  // v0.14
  [/^The workload has failed admission checks/, 'failedChecks'],
  [/^waiting for all admitted workloads to be in PodsReady/, 'podsReady'],
  [/Preempting \d+ workload\(s\) failed/, 'refused', 'Kueue failed to preempt other work for it'],
  // v0.14; migration and the deferred fit are from v0.19.
  [/Pending the (preemption|migration) of |will fit after these preemptions/, 'preempting'],
  // v0.14; the last is from earlier releases.
  [/^Workload (no longer fits after|has overlapping preemption)|^other workloads in the cohort/, 'overtaken'],
  // v0.19
  [/^Workload requires preemption, but it's gated/, 'preemptionGate'],
  [/^Admission is gated by/, 'admissionGate'],
  // v0.14
  [/^resources didn't satisfy LimitRange/, 'refused', 'It breaks a LimitRange of its namespace'],
  [/^resources? validation failed/, 'refused', 'Its requests or limits are invalid'],
  [/^Failed to admit workload/, 'refused', 'Kueue failed to save its admission'],
  [/\btopology "[^"]*" (allows|doesn't allow)|no topology domains at level/, 'topology'],
  // v0.14 and v0.19, from pkg/dra and the Workload controller.
  [
    /\b(DRA|DeviceClass|ResourceClaim(Template)?s?|ResourceSlices|resource claims)\b/,
    'refused',
    'Kueue cannot count the devices that it claims',
  ],
  // v0.14, from pkg/cache/scheduler/tas_flavor_snapshot.go; slice layers are from v0.19.
  [
    /no requested topology level|topology level not specified|slice (topology|layer)|requires Topology, but|more than one flavor assigned/,
    'refused',
    'Its topology request cannot be met as it is written',
  ],
  [/invalid (node selectors|affinity|preferred node|podSetUpdate)/, 'refused', 'Its pod template is invalid'],
];

/** The finer reasons are from v0.19 behind a feature gate, and the default from v0.20. */
const REASONS = new Map<string, Cause>([
  ['AdmissionGated', 'admissionGate'],
  ['PreemptionGated', 'preemptionGate'],
  ['OnHold', 'onHold'],
  ['Waiting', 'podsReady'],
  ['WaitingForPodsReady', 'podsReady'],
  ['WaitingForPreemptedWorkloads', 'preempting'],
  ['TopologyPlacementFailed', 'topology'],
  ['WaitingForQuota', 'quota'],
  ['ExceedsMaxQuota', 'tooLarge'],
  ['NoMatchingFlavor', 'noFlavor'],
  ['Suspended', 'queue'],
  ['PendingEvaluation', 'none'],
  ['Deactivated', 'none'],
]);

// The choice of flavors lists, for each pod set, one clause for each flavor and resource that failed. All v0.14,
// but for the two that pin a flavor (v0.19), and the forms without figures (earlier releases).
const POD_SET = /couldn't assign flavors to pod set ([^\s:]+): /;
const NAME = String.raw`[\w./-]*\w`;
const clause = (source: string): RegExp => new RegExp(source.replaceAll('NAME', NAME), 'g');
const SHORT = clause(
  String.raw`insufficient unused quota (?:in cohort )?for NAME in flavor NAME(?:, \S+ more needed)?|borrowing limit for NAME in flavor NAME exceeded`,
);
const TOO_LARGE = clause(
  String.raw`insufficient quota for NAME in flavor NAME(?: in ClusterQueue|, [^,;]*> maximum capacity \([^)]*\))?`,
);
const UNCOVERED = clause('resource (NAME) unavailable in ClusterQueue');
const REJECTIONS: [RegExp, RejectedFlavor['by']][] = [
  [clause('untolerated taint [^,;]* in flavor (NAME)'), 'nodes'],
  [clause("flavor (NAME) (?:doesn't match node affinity|not found)"), 'nodes'],
  [clause('Flavor "(NAME)" (?:does not support|supports only) TopologyAwareScheduling'), 'topology'],
  [clause('Flavor "(NAME)" does not contain the requested level'), 'topology'],
  [clause('could not assign (NAME) flavor since the original workload is assigned: NAME'), 'pinning'],
  [clause('skipping flavor (NAME) due to WorkloadAllowedResourceFlavorAnnotation annotation'), 'pinning'],
];
const LACK_OF_QUOTA = /insufficient (unused )?quota|more needed/;

function readFlavorClauses(message: string): Attempt | undefined {
  const found: Omit<Attempt, 'cause'> = { ofFlavors: true, uncovered: [], rejected: [] };
  const causes = new Set<Cause>();
  // Splitting keeps the captured names, so each odd part is the pod set of the part that follows it.
  const parts = message.split(POD_SET);
  for (let index = 0; index < parts.length; index += 2) {
    let rest = parts[index] ?? '';
    const take = (pattern: RegExp, cause: Cause, keep?: (name: string) => void): void => {
      rest = rest.replace(pattern, (_, name: string) => {
        causes.add(cause);
        keep?.(name);
        return '';
      });
    };
    take(SHORT, 'quota');
    take(TOO_LARGE, 'tooLarge');
    take(UNCOVERED, 'noFlavor', (resource) => found.uncovered.push(resource));
    for (const [pattern, by] of REJECTIONS)
      take(pattern, 'noFlavor', (flavor) => found.rejected.push({ podSet: parts[index - 1], flavor, by }));
    if (LACK_OF_QUOTA.test(rest)) causes.add('quota');
    else if (/\w/.test(rest)) found.unverifiable = true;
  }
  // One flavor that only lacks free quota is enough to make it a wait.
  const cause = (['quota', 'tooLarge', 'noFlavor'] as const).find((one) => causes.has(one));
  return cause && { ...found, cause };
}

function read(reason: string, message: string): Attempt {
  const nothing = { uncovered: [], rejected: [] };
  const byReason = REASONS.get(reason);
  if (byReason === 'onHold') return { ...nothing, cause: byReason };
  // The message goes first: `WaitingForQuota` is also given for a full topology, and `AdmissionGated` for two gates.
  const [, cause, meaning] = MESSAGES.find(([pattern]) => pattern.test(message)) ?? [];
  if (cause) return { ...nothing, cause, meaning, ofFlavors: cause === 'topology' };
  const ofQuota = !byReason || ['quota', 'tooLarge', 'noFlavor', 'none'].includes(byReason);
  const clauses = ofQuota ? readFlavorClauses(message) : undefined;
  if (clauses) return clauses;
  if (byReason) return { ...nothing, cause: byReason, unverifiable: true };
  const silent = !message && (reason === '' || reason === 'Pending');
  return { ...nothing, cause: silent ? 'none' : 'refused' };
}

const MAX_REMEMBERED = 4096;
const attempts = new Map<string, Attempt>();

/** What Kueue found when it last looked at a waiting Workload. That may be long ago. */
export function readAttempt(reason: string = '', message: string = ''): Attempt {
  if (attempts.size >= MAX_REMEMBERED) attempts.clear();
  return remembered(attempts, `${reason} ${message}`, () => read(reason, message));
}

/** A preemption message can name another tenant's work, so it must be filtered before it is shown. */
export function tellsOfPreemption(message: string): boolean {
  return /preempt(ed|or|ee)/i.test(message);
}

/** A ClusterQueue's Active message without its standard opening. */
export function faultOf(message: string): string {
  return message.replace(/^Can't admit new workloads[:;] /, '').replace(/\.$/, '');
}
