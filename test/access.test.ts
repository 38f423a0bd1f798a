import { afterAll, beforeAll, describe } from 'vitest';
import { clusterCases } from './access/clusters';
import { fitCases } from './access/fit';
import { laptopCases } from './access/laptop';
import { leakCases } from './access/leaks';
import { oauth2ProxyCases } from './access/oauth2-proxy';
import { oidcCases } from './access/oidc';
import { proxyCases } from './access/proxy';
import { revocationCases } from './access/revocation';
import { rightCases } from './access/rights';
import { routeCases } from './access/routes';
import { tenantCases } from './access/tenants';
import { tokenCases } from './access/token';
import { startWorld, type World } from './access/world';

let started: World;
const world = () => started;

beforeAll(async () => {
  started = await startWorld();
});
afterAll(() => started?.stop());

describe('every route, for every kind of caller', () => routeCases(world));
describe('what a tenant is shown', () => leakCases(world));
describe('narrower rights', () => rightCases(world));
describe('signing in with a token', () => tokenCases(world));
describe('signing in with OIDC', () => oidcCases(world));
describe('signing in through a proxy', () => proxyCases(world));
describe('signing in through oauth2-proxy', () => oauth2ProxyCases(world));
describe('a tenant without work', () => tenantCases(world));
describe('an open stream', () => revocationCases(world));
describe('a kubeconfig for one namespace', () => laptopCases(world));
describe('a second cluster', () => clusterCases(world));
// Last, because it gives the tenants further namespaces.
describe('whether a job would fit', () => fitCases(world));
