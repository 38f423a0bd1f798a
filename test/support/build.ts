import { buildCommand } from '@/scripts/bundles.js';

/** Vitest's global set-up: the tests run the built command. */
export const setup = buildCommand;
