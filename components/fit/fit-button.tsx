import { Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLazyDialog } from '@/components/shell/use-action-dialog';
import { Button } from '@/components/ui/button';
import type { FitPlace } from './fit-dialog';

export function FitButton(place: FitPlace): ReactNode {
  const open = useLazyDialog(() => import('./fit-dialog'));
  return (
    <Button icon={Scale} onClick={() => open(({ FitDialog }) => <FitDialog {...place} />)}>
      Would it fit?
    </Button>
  );
}
