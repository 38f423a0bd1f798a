import type { ReactNode } from 'react';

interface Props {
  title: string;
  /** Beside the title. */
  badge?: ReactNode;
  actions?: ReactNode;
  /** One quiet line beneath. */
  children?: ReactNode;
}

export function PageHeader({ title, badge, actions, children }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
      <div className="min-w-0">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <h1 className="text-[22px] leading-8 font-semibold tracking-tight wrap-anywhere">{title}</h1>
          {badge}
        </div>
        {children && <div className="text-dim mt-0.5 wrap-anywhere">{children}</div>}
      </div>
      {actions}
    </div>
  );
}
