import { afterAll, beforeAll, describe } from 'vitest';
import { nameCases } from './jobs/names';
import { setUp, tearDown } from './jobs/scene';
import { clusterWideCases, unqueuedCases } from './jobs/unqueued';

beforeAll(setUp);
afterAll(tearDown);

describe.concurrent('by any name', nameCases);
describe.concurrent('without a workload', unqueuedCases);
describe('in the whole cluster', clusterWideCases);
