import type { Backend, BackendChoice, BackendContext } from '../backend';
import { realVolcano } from './real';
import { BEHAVIOURS, CURRENT_RELEASE, type VolcanoRelease } from './releases';
import { volcanoStandIn } from './stand-in';

export function volcanoBackend(
  context: BackendContext,
  choice: BackendChoice = { standIn: CURRENT_RELEASE },
): Backend {
  if ('real' in choice) return realVolcano(context, choice.real);
  if (!(choice.standIn in BEHAVIOURS)) {
    throw new Error(
      `The Volcano stand-in plays ${Object.keys(BEHAVIOURS).join(', ')}, but not ${choice.standIn}`,
    );
  }
  return volcanoStandIn(context, choice.standIn as VolcanoRelease);
}
