import type { Backend, BackendChoice, BackendContext } from '../backend';
import { realKueue } from './real';
import { KueueStandIn } from './stand-in';

export function kueueBackend(
  context: BackendContext,
  choice: BackendChoice = { standIn: 'v0.19.2' },
): Backend {
  return 'real' in choice ? realKueue(context, choice) : new KueueStandIn(context, choice.standIn);
}
