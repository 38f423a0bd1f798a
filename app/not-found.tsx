import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { paths } from '@/lib/paths';

export default function NotFound(): ReactNode {
  return (
    <EmptyState
      icon={SearchX}
      heading="h1"
      title="Page not found"
      action={<ButtonLink href={paths.queues()}>See all queues</ButtonLink>}
    >
      Sluice has no page at this address.
    </EmptyState>
  );
}
