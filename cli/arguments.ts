// What kubectl takes on a command line, and commander does not.

const TAKES_A_VALUE = /^(-[nslo]|--(namespace|server|token|kubeconfig|context|cluster|selector|output))$/;
const SWITCH = /^(--(?:dry-run|wait|yes|all|all-namespaces|no-headers))=(true|false|server|client|none)$/;

/** `-n team list` becomes `list -n team`. */
export function commandFirst(words: string[]): string[] {
  const index = words.findIndex(
    (word, at) => !word.startsWith('-') && !TAKES_A_VALUE.test(words[at - 1] ?? ''),
  );
  return index <= 0 ? words : [words[index] ?? '', ...words.toSpliced(index, 1)];
}

/** Also `-o=json`, `--dry-run=server` and `--wait=false`. */
export function asCommanderWants(words: string[]): string[] {
  return commandFirst(words).flatMap((word) => {
    const [, flag, value] = SWITCH.exec(word) ?? [];
    if (flag) return value === 'false' || value === 'none' ? [] : [flag];
    return /^-[a-z]=/.test(word) ? [word.slice(0, 2), word.slice(3)] : [word];
  });
}
