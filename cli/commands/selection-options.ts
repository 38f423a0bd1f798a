import { type Command, InvalidArgumentError, Option } from 'commander';

const QUEUES_HELP = 'NAME, NAMESPACE/NAME, cq/NAME, lq/NAME or vq/NAME; or a kind: cq, lq or vq';

/** An empty one is refused: it would select every queue, and is mostly a variable that was never set. */
function checkedSelector(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('It is empty.');
}

export function withSelectionOptions(command: Command): Command {
  return command
    .argument('[queue...]', QUEUES_HELP)
    .addOption(
      new Option('-l, --selector <labels>', 'the queues with these labels, as in kubectl').argParser(
        checkedSelector,
      ),
    )
    .addOption(new Option('-A, --all-namespaces', 'the default, unless -n is given').conflicts('namespace'));
}
