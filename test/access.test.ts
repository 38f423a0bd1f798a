import { afterAll, beforeAll, describe } from 'vitest';
import { routeCases } from './access/routes';
import { startWorld, type World } from './access/world';

let started: World;
const world = () => started;

beforeAll(async () => {
  started = await startWorld();
});
afterAll(() => started?.stop());

describe('every route, for every kind of caller', () => routeCases(world));
