// The entry point of the database's thread, bundled as dist/ledger.js.

import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { endpointOf } from './endpoint';
import { LedgerService, type ServiceOptions } from './service';

expose(new LedgerService(workerData as ServiceOptions), endpointOf(parentPort as MessagePort));
