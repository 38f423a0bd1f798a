import type { SchedulerState } from '../scheduler';
import type { MultiKueue } from './multikueue';
import type { Cohorts } from './quota/cohorts';
import type { AdmissionResources } from './read/admission-resources';
import type { KueueQueue, KueueWork } from './types';

export interface KueueState extends SchedulerState<KueueQueue, KueueWork> {
  /** Why a closed mark would refuse nothing. Undefined while the admission policy is in force. */
  policyFault(): string | undefined;
  /** False while the policy is that of an earlier release, which lets a service grow and a manager send work. */
  policyIsCurrent(): boolean;
  cohorts: Cohorts;
  admissionResources: AdmissionResources;
  multiKueue: MultiKueue;
}
