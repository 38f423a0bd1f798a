import { GROUP } from './types';

export const ELASTIC_ANNOTATION = `${GROUP}/elastic-job`;
export const GROUP_NAME_LABEL = `${GROUP}/pod-group-name`;
export const GROUP_SIZE_ANNOTATION = `${GROUP}/pod-group-total-count`;
/** On a pod: the integration, such as `deployment`, that has Kueue gate it. */
export const SUSPENDED_BY_PARENT = `${GROUP}/pod-suspending-parent`;
