export { type Case, defineCase } from './case';
export type { CaseContext } from './context';
export { conformanceSuite } from './suite';
