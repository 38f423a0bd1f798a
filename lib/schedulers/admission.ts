// Apart from ./index.ts, so that the forecast's thread loads the rules and none of the watches.

import type { AdmissionRules } from '@/lib/forecast/admission';

/** By the scheduler's name. */
export const ADMISSION_RULES: ReadonlyMap<string, AdmissionRules> = new Map();
