import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { downloadText } from '@/lib/client/download';
import { problemOf, request } from '@/lib/client/request';
import { BYTE_ORDER_MARK } from '@/lib/model/common/csv';
import { Button } from './button';
import { Toast, useShowToast } from './toast';

// Reading the response as text drops a CSV's byte order mark.
const FORMATS = {
  csv: { accept: 'text/csv', lead: BYTE_ORDER_MARK },
  ics: { accept: 'text/calendar', lead: '' },
};

interface Props {
  /** Names the file. */
  name: string;
  url: string;
  format?: keyof typeof FORMATS;
  label?: string;
  title?: string;
}

/** Fetched rather than linked, so that a refusal is shown instead of saved. */
export function ExportButton({ name, url, format = 'csv', label = 'Export CSV', title }: Props): ReactNode {
  const showToast = useShowToast();
  const { accept, lead } = FORMATS[format];
  const { mutate, isPending } = useMutation({
    mutationFn: async () => (await request(url, { accept })).text(),
    onSuccess: (text) => downloadText(`${name}.${format}`, lead + text),
    onError: (error) =>
      showToast(
        <Toast status="failed" title={`Could not export the ${name}`}>
          {problemOf(error).detail}
        </Toast>,
      ),
  });
  return (
    <Button icon={Download} title={title} busy={isPending} onClick={() => mutate()}>
      {label}
    </Button>
  );
}
