import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { Ago } from '@/components/ui/time';
import { scoreInWords } from '@/lib/client/forecast';
import { useForecastScore } from '@/lib/client/queries';
import { problemOf } from '@/lib/client/request';
import { formatNumber } from '@/lib/model/common/words';
import type { ForecastScore } from '@/lib/model/forecast/forecast';
import type { Queue } from '@/lib/model/queues/queue';

function Score({ score }: { score: ForecastScore }): ReactNode {
  if (!score.since) return <p className="text-dim">No start has been checked against a forecast yet.</p>;
  return (
    <>
      <p className="font-medium">{scoreInWords(score)}.</p>
      <p className="text-dim text-xs">
        {formatNumber(score.earlier)} came earlier and {formatNumber(score.later)} later, in a sample that
        began <Ago time={score.since} />. A range is meant to hold four in five.
      </p>
    </>
  );
}

export function ScoreCard({ queue }: { queue: Queue }): ReactNode {
  const { data, error } = useForecastScore(queue);
  const problem = error && problemOf(error);
  const content = problem ? (
    <p className="text-amber">Could not read their score. {problem.detail}</p>
  ) : (
    data && <Score score={data} />
  );
  if (!content || problem?.code === 'ledgerOff') return null;
  return (
    <Card title="Forecasts">
      <div className="space-y-1 p-4">{content}</div>
    </Card>
  );
}
