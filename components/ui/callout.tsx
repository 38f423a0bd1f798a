import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProblemDocument } from '@/lib/model/common/problem';
import { type Tone, TONE_TEXT, TONE_TINT } from './tone';

const ICONS: Partial<Record<Tone, LucideIcon>> = {
  red: CircleAlert,
  amber: TriangleAlert,
  green: CircleCheck,
};

interface Props {
  tone: Tone;
  title?: string | undefined;
  /** `alert` has a screen reader say it at once. */
  role?: 'alert' | 'status';
  action?: ReactNode;
  children?: ReactNode;
}

export function Callout({ tone, title, role, action, children }: Props): ReactNode {
  const Icon = ICONS[tone] ?? Info;
  return (
    <div
      role={role}
      className={clsx(
        'flex items-start gap-2.5 rounded-lg border border-current/15 px-3 py-2.5',
        TONE_TINT[tone],
        TONE_TEXT[tone],
      )}
    >
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      <div className="text-ink min-w-0 grow wrap-anywhere">
        {title && <strong className="font-semibold">{title} </strong>}
        {children}
      </div>
      {action && <div className="-my-1.5 -mr-2 self-center">{action}</div>}
    </div>
  );
}

/** What failed, then why in the server's or the cluster's words, then what had already been done. */
export function ProblemCallout({
  title,
  problem,
  action,
}: {
  title: string;
  problem: ProblemDocument;
  action?: ReactNode;
}): ReactNode {
  return (
    <Callout tone="red" role="alert" title={`${title}:`} action={action}>
      {problem.detail}
      {problem.steps.length > 0 && (
        <>
          <p className="mt-1.5 font-medium">Already done</p>
          <ul className="list-disc pl-4">
            {problem.steps.map((step, index) => (
              <li key={index}>{step}</li>
            ))}
          </ul>
        </>
      )}
    </Callout>
  );
}
