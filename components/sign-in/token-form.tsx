import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ProblemCallout } from '@/components/ui/callout';
import { problemOf, requestJson } from '@/lib/client/request';
import { leaveFor } from '@/lib/client/sign-in';
import { apiPaths, withPrefix } from '@/lib/paths';

/** The fields have no names, so that no way of submitting the form can put the token in a URL. */
export function TokenForm({ clusters, next }: { clusters: string[]; next: string }): ReactNode {
  const [token, setToken] = useState('');
  const [cluster, setCluster] = useState('');
  const signIn = useMutation({
    mutationFn: () => requestJson(apiPaths.signIn(), { body: { token, cluster: cluster || undefined } }),
    onSuccess: () => leaveFor(withPrefix(next)),
  });
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        signIn.mutate();
      }}
    >
      {clusters.length > 0 && (
        <label className="block">
          <span className="mb-1.5 block font-medium">Cluster</span>
          <select
            required
            value={cluster}
            onChange={(event) => setCluster(event.target.value)}
            className="field h-8"
          >
            <option value="">Choose the token’s cluster</option>
            {clusters.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      <label className="block">
        <span className="mb-1.5 block font-medium">Kubernetes token</span>
        <input
          type="password"
          required
          autoFocus
          autoComplete="off"
          aria-describedby="token-help"
          value={token}
          onChange={(event) => setToken(event.target.value)}
          className="field"
        />
      </label>
      {signIn.isError && <ProblemCallout title="Could not sign in" problem={problemOf(signIn.error)} />}
      <Button type="submit" variant="primary" busy={signIn.isPending || signIn.isSuccess} className="w-full">
        Sign in
      </Button>
      <p id="token-help" className="text-dim text-xs leading-5">
        Any bearer token that the cluster accepts. For a service account:
        <code className="text-soft block font-mono">kubectl create token NAME -n NAMESPACE</code>
      </p>
    </form>
  );
}
