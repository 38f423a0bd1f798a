import type { ReactNode } from 'react';

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd
      aria-hidden
      className="bg-subtle text-dim text-2xs rounded border px-1 font-sans font-medium max-sm:hidden"
    >
      {children}
    </kbd>
  );
}
