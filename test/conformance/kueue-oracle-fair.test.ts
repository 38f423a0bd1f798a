import { oracleSuite } from './oracle/play';

oracleSuite('fair');
