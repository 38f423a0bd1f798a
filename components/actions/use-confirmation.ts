import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { problemOf } from '@/lib/client/request';
import { readTimes, type ReadTimes, type TimeField, type TypedTimes } from '@/lib/client/stop-times';
import type { ActionOptions, Preview } from '@/lib/model/actions/action';
import type { ProblemDocument } from '@/lib/model/common/problem';
import type { Consent, IfBusy } from '@/lib/model/vocabulary';
import { type Commands, useCommands } from './use-commands';

/** The choices that change what an action does, and so need a new preview. */
export interface Choices {
  ifBusy?: IfBusy;
  consent?: Consent[];
}

interface Steps<Answer> {
  /** What must be typed before anything that kills or strands work. */
  phrase: string;
  /** Whatever else the preview depends on. While it is `null` there is nothing to preview. */
  input?: unknown;
  /** For an edit: what was given before. */
  initial?: { reason?: string | undefined; consent?: Consent[] | undefined };
  preview: (options: ActionOptions) => Promise<Answer>;
  apply: (options: ActionOptions) => Promise<Answer>;
  onApplied?: (answer: Answer) => void;
  /** The outcome is not known, and this record will tell. */
  onUnknown?: (record: string) => void;
}

export interface Confirmation<Answer> {
  preview: Answer | undefined;
  previewProblem: ProblemDocument | undefined;
  previewAgain: () => void;
  commands: Commands;
  choices: Choices;
  choose: (choices: Choices) => void;
  times: ReadTimes & { typed: TypedTimes };
  typeTime: (field: TimeField, text: string) => void;
  reason: string;
  setReason: (reason: string) => void;
  phrase: string;
  typed: string;
  setTyped: (typed: string) => void;
  ready: boolean;
  confirm: () => void;
  applying: boolean;
  answer: Answer | undefined;
  problem: ProblemDocument | undefined;
}

/** Refusals that only mean that the preview is out of date. */
export function voidsPreview({ code }: ProblemDocument): boolean {
  return code === 'harmGrew' || code === 'changed' || code === 'busy';
}

/** Preview, ask, apply; and if the harm has grown meanwhile, preview and ask again. */
export function useConfirmation<Answer extends Preview>(steps: Steps<Answer>): Confirmation<Answer> {
  const id = useId();
  const [choices, setChoices] = useState<Choices>({ consent: steps.initial?.consent });
  const [times, setTimes] = useState<Confirmation<Answer>['times']>({ typed: {}, instants: {}, errors: {} });
  const options = { ...choices, ...times.instants };
  const [reason, setReason] = useState(steps.initial?.reason ?? '');
  const [typed, setTyped] = useState('');
  const previewing = useQuery({
    queryKey: ['preview', id, options, steps.input],
    enabled: steps.input !== null,
    queryFn: () => steps.preview({ ...options, dryRun: true }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const applying = useMutation({
    mutationFn: steps.apply,
    onSuccess: steps.onApplied,
    onError: (error) => {
      const problem = problemOf(error);
      if (problem.record) steps.onUnknown?.(problem.record);
      if (!voidsPreview(problem)) return;
      setTyped('');
      void previewing.refetch();
    },
  });

  const preview = previewing.isError ? undefined : previewing.data;
  const commands = useCommands(preview, reason.trim(), (text) =>
    steps.preview({ ...options, reason: text, dryRun: true }),
  );
  const agreed = preview !== undefined && (!preview.destructive || typed.trim() === steps.phrase);
  const timesRead = Object.keys(times.errors).length === 0;
  const ready = agreed && timesRead && !previewing.isFetching && !applying.isPending && !applying.isSuccess;
  return {
    preview,
    previewProblem: previewing.isError ? problemOf(previewing.error) : undefined,
    previewAgain: () => void previewing.refetch(),
    commands,
    choices,
    choose: (changes) => {
      applying.reset();
      setChoices({ ...choices, ...changes });
    },
    times,
    typeTime: (field, text) => {
      const all = { ...times.typed, [field]: text };
      applying.reset();
      setTimes({ typed: all, ...readTimes(all, Math.floor(Date.now() / 1000) * 1000) });
    },
    reason,
    setReason,
    phrase: steps.phrase,
    typed,
    setTyped,
    ready,
    confirm: () => {
      if (ready) applying.mutate({ ...options, plan: preview.plan, reason: reason.trim() || undefined });
    },
    applying: applying.isPending,
    answer: applying.data,
    problem: applying.isError ? problemOf(applying.error) : undefined,
  };
}
