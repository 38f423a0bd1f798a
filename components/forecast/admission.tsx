import type { ReactNode } from 'react';
import { useClockText } from '@/components/ui/time';
import { basisInWords, isEstimate, rangeInBrief, rangeInWords } from '@/lib/client/forecast';
import type { Estimate, Forecast } from '@/lib/model/forecast/forecast';

/** It counts down, so that a page which has lost its stream does not go on promising the same wait. */
export function Admission({ estimate }: { estimate: Estimate }): ReactNode {
  return `Admission ${useClockText((now) => rangeInWords(estimate, now))}`;
}

export function BriefRange({ estimate }: { estimate: Estimate }): ReactNode {
  return useClockText((now) => rangeInBrief(estimate, now));
}

export function ForecastNote({ forecast, className }: { forecast: Forecast; className?: string }): ReactNode {
  if (!isEstimate(forecast))
    return (
      <p className={className}>
        <span className="text-dim">No forecast. {forecast.declined.message}</span>
      </p>
    );
  return (
    <p className={className}>
      <span className="font-medium">
        <Admission estimate={forecast} />.
      </span>{' '}
      <span className="text-dim">{basisInWords(forecast)} Its pods may start later.</span>
    </p>
  );
}
