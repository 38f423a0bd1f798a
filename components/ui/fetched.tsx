import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { problemOf } from '@/lib/client/request';
import { Button } from './button';
import { ProblemCallout } from './callout';
import { SkeletonRows } from './skeleton';

interface Props<Data> {
  /** Such as "the events". */
  what: string;
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Something read on demand. A refresh that fails keeps the last answer, under the error. */
export function Fetched<Data>({ what, query, children }: Props<Data>): ReactNode {
  return (
    <>
      {query.isPending && <SkeletonRows label={`Loading ${what}`} rows={4} />}
      {query.isError && (
        <div className="p-4">
          <ProblemCallout
            title={`Could not ${query.data === undefined ? 'read' : 'refresh'} ${what}`}
            problem={problemOf(query.error)}
            action={<Button onClick={() => void query.refetch()}>Try again</Button>}
          />
        </div>
      )}
      {query.data !== undefined && children(query.data)}
    </>
  );
}
