import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { downloadText } from '@/lib/client/download';

/** Saves the YAML that makes deleted queues again. */
export function ManifestButton({ name, manifests }: { name: string; manifests: string[] }): ReactNode {
  return (
    <Button icon={Download} onClick={() => downloadText(`${name}.yaml`, manifests.join('---\n'))}>
      {manifests.length === 1 ? 'Save manifest' : 'Save manifests'}
    </Button>
  );
}
