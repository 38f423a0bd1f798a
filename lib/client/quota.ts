import {
  keepPreviousData,
  skipToken,
  useMutation,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useEffect, useId, useState } from 'react';
import type { ProblemDocument } from '@/lib/model/common/problem';
import type { QuotaAnswer, QuotaChoices, QuotaForm } from '@/lib/model/quota/change';
import type { QuotaConsent } from '@/lib/model/quota/vocabulary';
import { apiPaths } from '@/lib/paths';
import { problemOf, requestJson } from './request';

const TYPING_PAUSE_MS = 250;
const WAIT_SECONDS = 10;

export function useQuotaChoices(): UseQueryResult<QuotaChoices[]> {
  return useQuery({
    queryKey: ['quotaChoices'],
    queryFn: async ({ signal }) =>
      (await requestJson<{ schedulers: QuotaChoices[] }>(apiPaths.quotaChoices(), { signal })).schedulers,
    gcTime: 0,
  });
}

/** Read once, so that nothing moves under what is being typed. The preview has the latest values. */
export function useQuotaForm(id: string | undefined, cluster: string): UseQueryResult<QuotaForm> {
  return useQuery({
    queryKey: ['quotaForm', id, cluster],
    queryFn: id
      ? ({ signal }) => requestJson<QuotaForm>(apiPaths.quotaForm({ id, cluster }), { signal })
      : skipToken,
    staleTime: Infinity,
    gcTime: 0,
  });
}

function useSettled(text: string | undefined): string | undefined {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

export interface QuotaChange<Answer> {
  /** While `current` is false, that of what was typed before. */
  preview: Answer | undefined;
  current: boolean;
  previewProblem: ProblemDocument | undefined;
  previewAgain: () => void;
  waits: UseQueryResult<Answer>;
  apply: (options: { reason: string | undefined; consent: QuotaConsent[] }) => void;
  applying: boolean;
  answer: Answer | undefined;
  problem: ProblemDocument | undefined;
}

/** Previews `body` as it is typed. Without one there is nothing to preview. */
export function useQuotaChange<Answer extends QuotaAnswer>(
  url: string,
  body: object | undefined,
): QuotaChange<Answer> {
  const id = useId();
  const typed = body && JSON.stringify(body);
  const settled = useSettled(typed);
  const send = (more: object, signal?: AbortSignal): Promise<Answer> =>
    requestJson(url, { body: { ...(JSON.parse(settled ?? '{}') as object), ...more }, signal });
  const previewing = useQuery({
    queryKey: ['quotaPreview', id, url, settled],
    queryFn: settled ? ({ signal }) => send({ dryRun: true }, signal) : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const current = typed === settled && !previewing.isFetching;
  const preview = typed && !previewing.isError ? previewing.data : undefined;
  // Replays take longer than the rest, which does not wait for them.
  const waits = useQuery({
    queryKey: ['quotaWaits', id, url, settled],
    queryFn: ({ signal }) => send({ dryRun: true, waits: true }, signal),
    enabled: current && Boolean(preview?.changes.length),
    gcTime: 0,
  });
  const applying = useMutation({
    mutationFn: (options: object) => send({ ...options, plan: preview?.plan, waitSeconds: WAIT_SECONDS }),
    onError: (error) => problemOf(error).steps.length === 0 && previewing.refetch(),
  });
  return {
    preview,
    current,
    previewProblem: typed && current && previewing.isError ? problemOf(previewing.error) : undefined,
    previewAgain: () => void previewing.refetch(),
    waits,
    apply: applying.mutate,
    applying: applying.isPending,
    answer: applying.data,
    problem: applying.isError ? problemOf(applying.error) : undefined,
  };
}
