import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  /** `h1` where it is the whole page. */
  heading?: 'h1' | 'h2';
  action?: ReactNode;
  children: ReactNode;
}

export function EmptyState({
  icon: Icon,
  title,
  heading: Heading = 'h2',
  action,
  children,
}: Props): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center px-4 py-16 text-center">
      <span className="bg-subtle text-dim mb-4 grid size-10 place-items-center rounded-lg border">
        <Icon aria-hidden className="size-5" />
      </span>
      <Heading className="text-[15px] font-semibold wrap-anywhere">{title}</Heading>
      <div className="text-soft mt-1 text-pretty wrap-anywhere">{children}</div>
      {action && <div className="mt-4">{action}</div>}
    </div>
  );
}
