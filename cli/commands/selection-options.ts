import { type Command, Option } from 'commander';
import { nonEmpty } from '../options';

const QUEUES_HELP = 'NAME, NAMESPACE/NAME, cq/NAME, lq/NAME or vq/NAME; or a kind: cq, lq or vq';

export function withSelectionOptions(command: Command): Command {
  return command
    .argument('[queue...]', QUEUES_HELP)
    .addOption(
      new Option('-l, --selector <labels>', 'the queues with these labels, as in kubectl').argParser(
        nonEmpty,
      ),
    )
    .addOption(new Option('-A, --all-namespaces', 'the default, unless -n is given').conflicts('namespace'));
}
