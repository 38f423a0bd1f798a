import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { downloadText } from '@/lib/client/download';
import { problemOf, request } from '@/lib/client/request';
import { BYTE_ORDER_MARK } from '@/lib/model/common/csv';
import { Button } from './button';
import { Toast, useShowToast } from './toast';

interface Props {
  /** Names the file. */
  name: string;
  url: string;
  label?: string;
  title?: string;
}

/** Fetched rather than linked, so that a refusal is shown instead of saved. */
export function ExportButton({ name, url, label = 'Export CSV', title }: Props): ReactNode {
  const showToast = useShowToast();
  const { mutate, isPending } = useMutation({
    mutationFn: async () => (await request(url, { accept: 'text/csv' })).text(),
    // Reading the response as text dropped the byte order mark.
    onSuccess: (text) => downloadText(`${name}.csv`, BYTE_ORDER_MARK + text),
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
