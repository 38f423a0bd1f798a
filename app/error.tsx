'use client';

import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export default function PageError({ error, reset }: { error: Error; reset: () => void }): ReactNode {
  return (
    <EmptyState
      icon={CircleAlert}
      heading="h1"
      title="Could not draw this page"
      action={<Button onClick={reset}>Try again</Button>}
    >
      {error.message}
    </EmptyState>
  );
}
