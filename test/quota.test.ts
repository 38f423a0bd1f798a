import { afterAll, beforeAll, describe } from 'vitest';
import { changeCases } from './quota/changes';
import { commandCases } from './quota/commands';
import { setUp, tearDown } from './quota/scene';
import { teamCases } from './quota/teams';

beforeAll(setUp);
afterAll(tearDown);

describe('from the terminal', commandCases);
describe('a change of quota', changeCases);
describe('teams and rights', teamCases);
