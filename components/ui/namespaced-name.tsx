import clsx from 'clsx';
import type { ReactNode } from 'react';

const KEPT_LETTERS = 6;

/** On one line. It is cut only for lack of room, and the namespace gives way before the name. */
export function NamespacedName({ namespace, name }: { namespace: string; name: string }): ReactNode {
  const long = namespace.length > KEPT_LETTERS;
  return (
    <span title={`${namespace}/${name}`} className="inline-flex max-w-full align-bottom">
      <span className={clsx('text-dim font-normal', long ? 'min-w-[4ch] truncate' : 'shrink-0')}>
        {namespace}
      </span>
      <span className="text-dim font-normal">/</span>
      <span className={clsx('truncate', long && 'max-w-[calc(100%-4.6ch)] shrink-0')}>{name}</span>
    </span>
  );
}
