// The entry point of the second thread, bundled as dist/ledger.js. Forecasts run beside the database that they read.

import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { endpointOf } from '@/lib/ledger/endpoint';
import { LedgerService, type ServiceOptions } from '@/lib/ledger/service';
import { ForecastService } from './service';

const ledger = new LedgerService(workerData as ServiceOptions);
expose(
  Object.assign(ledger, { forecasts: new ForecastService(ledger) }),
  endpointOf(parentPort as MessagePort),
);
