import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import { formatDuration } from '@/lib/client/format';
import { formatMoment, formatPeriod } from '@/lib/client/ledger/format';
import { unrecorded } from '@/lib/client/ledger/period';
import { listed, plural } from '@/lib/model/common/words';
import type { Coverage } from '@/lib/model/ledger/ledger';

const NAMED_GAPS = 3;

function GapNote({ gaps, timeZone }: Coverage): ReactNode {
  const longest = gaps.toSorted((a, b) => unrecorded([b]) - unrecorded([a]));
  const named = longest.slice(0, NAMED_GAPS).map((gap) => formatPeriod({ ...gap, timeZone }));
  return (
    <Callout tone="amber" title={`${formatDuration(unrecorded(gaps))} of this period was not recorded.`}>
      Work that came and went in that time is missing, so the figures may be too low.{' '}
      <span className="text-soft">
        {gaps.length > 1 ? plural(gaps.length, 'gap') : 'The gap'}: {named.join('; ')}
        {gaps.length > named.length && `; and ${gaps.length - named.length} shorter`}.
      </span>
    </Callout>
  );
}

/** What a report covers, and what it does not. `children` follow the period on its line. */
export function CoverageNotes({
  coverage,
  children,
}: {
  coverage: Coverage;
  children?: ReactNode;
}): ReactNode {
  const { from, timeZone, gaps, generatedUntil, namespaces } = coverage;
  return (
    <>
      <div className="text-dim flex flex-wrap items-center justify-between gap-x-4 gap-y-1 text-xs wrap-anywhere">
        <p>
          <span className="text-ink font-medium">{formatPeriod(coverage)}</span>, in {timeZone}.{' '}
          {namespaces && `Only the work in ${listed(namespaces, 5)}, which you may see. `}
          {children}
        </p>
        {generatedUntil && Date.parse(generatedUntil) > Date.parse(from) && (
          <p className="flex items-center gap-2">
            <Badge tone="accent">Generated</Badge> The demo made up all before{' '}
            {formatMoment(generatedUntil, timeZone)}.
          </p>
        )}
      </div>
      {gaps.length > 0 && <GapNote {...coverage} />}
    </>
  );
}
