'use client';

import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { Logo } from '@/components/shell/logo';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { Skeleton } from '@/components/ui/skeleton';
import { problemOf, requestJson } from '@/lib/client/request';
import { leaveFor } from '@/lib/client/sign-in';
import { useUrlState } from '@/lib/client/url-state';
import { ownLink } from '@/lib/model/common/own-link';
import type { SignIn } from '@/lib/model/session';
import { apiPaths, withPrefix } from '@/lib/paths';
import { TokenForm } from './token-form';

/** Behind a proxy, or without sign-in, there is nothing to fill in: the request has an identity or it has not. */
function PassThrough({ next }: { next: string }): ReactNode {
  const { isSuccess, error } = useQuery({
    queryKey: ['identity'],
    queryFn: ({ signal }) => requestJson(apiPaths.session(), { signal }),
  });
  useEffect(() => {
    if (isSuccess) leaveFor(withPrefix(next));
  }, [isSuccess, next]);
  if (!error) return <Skeleton className="h-8" />;
  const problem = problemOf(error);
  return (
    <>
      <Callout tone="amber" role="alert" title="Sluice was not told who you are.">
        {problem.status === 401 ? 'Open it through the proxy that signs you in.' : problem.detail}
      </Callout>
      <Button className="w-full" onClick={() => window.location.reload()}>
        Try again
      </Button>
    </>
  );
}

function Way({ signIn: { auth, clusters, failure }, next }: { signIn: SignIn; next: string }): ReactNode {
  if (auth === 'token') return <TokenForm clusters={clusters} next={next} />;
  if (auth !== 'oidc') return <PassThrough next={next} />;
  return (
    <>
      {failure && (
        <Callout tone="red" role="alert" title="Could not sign in:">
          {failure}
        </Callout>
      )}
      <Button
        autoFocus
        variant="primary"
        className="w-full"
        onClick={() => window.location.assign(apiPaths.oidcStart(next))}
      >
        Continue with single sign-on
      </Button>
    </>
  );
}

export function SignInPage(): ReactNode {
  const [parameters] = useUrlState();
  const { data, error, refetch } = useQuery({
    queryKey: ['sign-in'],
    queryFn: ({ signal }) => requestJson<SignIn>(apiPaths.signIn(), { signal }),
  });
  return (
    <main className="mx-auto w-full max-w-sm px-4 pt-[16vh] pb-12">
      <div className="mb-6 flex flex-col items-center text-center">
        <Logo className="size-10" />
        <h1 className="mt-4 text-[22px] leading-8 font-semibold tracking-tight">Sign in to Sluice</h1>
        <p className="text-dim mt-0.5">You see and do what the cluster allows you.</p>
      </div>
      <Card className="space-y-4 p-5">
        {!data && !error && <Skeleton className="h-8" />}
        {error && (
          <ProblemCallout
            title="Could not start"
            problem={problemOf(error)}
            action={<Button onClick={() => void refetch()}>Try again</Button>}
          />
        )}
        {data?.ended && !data.failure && (
          <Callout tone="amber" role="status" title="Your session has ended.">
            {data.ended}
          </Callout>
        )}
        {data && <Way signIn={data} next={ownLink(parameters.get('next'))} />}
      </Card>
    </main>
  );
}
