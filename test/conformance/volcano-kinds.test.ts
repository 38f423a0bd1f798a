import { volcanoCrds } from '@/sandbox/volcano/crds';
import { conformanceSuite } from './harness';
import { kindCase } from './kinds/case';
import { replayRows } from './kinds/replay';
import { VOLCANO_ROWS } from './kinds/volcano';
import { placeIn, volcanoScene } from './kinds/volcano-scene';
import * as special from './kinds/volcano-special';
import { marker, V1_16 } from './volcano/scene';

conformanceSuite({
  scheduler: 'volcano',
  standIns: [V1_16],
  cases: [
    ...VOLCANO_ROWS.map((row) => kindCase(row, V1_16, (t) => volcanoScene(t, row))),
    ...Object.values(special),
  ],
  marker,
  operators: true,
});

// Sluice tells the release by the schemas.
replayRows('volcano', V1_16, VOLCANO_ROWS, placeIn, volcanoCrds(V1_16));
