import { GROUP } from './types';

export const ELASTIC_ANNOTATION = `${GROUP}/elastic-job`;
export const GROUP_NAME_LABEL = `${GROUP}/pod-group-name`;
export const GROUP_SIZE_ANNOTATION = `${GROUP}/pod-group-total-count`;
/** On a pod: the integration, such as `deployment`, that has Kueue gate it. */
export const SUSPENDED_BY_PARENT = `${GROUP}/pod-suspending-parent`;
/** A label of the pods that Kueue gates itself, and their finalizer. */
export const MANAGED = `${GROUP}/managed`;
/** Pods of one shape have the same value. */
export const ROLE_ANNOTATION = `${GROUP}/role-hash`;
