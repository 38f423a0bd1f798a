import { afterAll, beforeAll, describe } from 'vitest';
import { figureCases } from './jobs/figures';
import { nameCases } from './jobs/names';
import { setUp, tearDown } from './jobs/scene';
import { clusterWideCases, unqueuedCases } from './jobs/unqueued';

beforeAll(setUp);
afterAll(tearDown);

describe.concurrent('by any name', nameCases);
describe.concurrent('without a workload', unqueuedCases);
describe('what they hold', figureCases);
describe('in the whole cluster', clusterWideCases);
