import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { QueuesPage } from '@/components/queues/queues-page';

export const metadata: Metadata = { title: 'Queues · Sluice' };

export default function Page(): ReactNode {
  return <QueuesPage />;
}
