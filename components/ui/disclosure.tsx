import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  summary: string;
  onToggle?: ((open: boolean) => void) | undefined;
  children: ReactNode;
}

export function Disclosure({ summary, onToggle, children }: Props): ReactNode {
  return (
    <details className="group" onToggle={({ currentTarget }) => onToggle?.(currentTarget.open)}>
      <summary className="text-soft hover:text-ink flex w-fit list-none items-center gap-1 rounded-sm py-0.5">
        <ChevronRight aria-hidden className="size-3.5 group-open:rotate-90" />
        {summary}
      </summary>
      <div className="mt-1.5 mb-2">{children}</div>
    </details>
  );
}
