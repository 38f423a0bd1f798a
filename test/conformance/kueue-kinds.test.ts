import { conformanceSuite } from './harness';
import { kindCase } from './kinds/case';
import * as controllers from './kinds/controllers';
import { KUEUE_ROWS } from './kinds/kueue';
import { kueueScene, placeIn } from './kinds/kueue-scene';
import * as services from './kinds/kueue-services';
import * as special from './kinds/kueue-special';
import { replayRows } from './kinds/replay';
import { marker } from './kueue/scene';

const RELEASE = 'v0.19.2';

conformanceSuite({
  scheduler: 'kueue',
  standIns: [RELEASE],
  cases: [
    ...KUEUE_ROWS.map((row) => kindCase(row, RELEASE, (t) => kueueScene(t, row))),
    ...[controllers, services, special].flatMap((file) => Object.values(file).flat()),
  ],
  marker,
  operators: true,
  real: { featureGates: { ConcurrentAdmission: true } },
});

replayRows('kueue', RELEASE, KUEUE_ROWS, placeIn);
