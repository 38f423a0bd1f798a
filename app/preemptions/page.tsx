import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { PreemptionsPage } from '@/components/preemptions/preemptions-page';

export const metadata: Metadata = { title: 'Preemptions' };

export default function Page(): ReactNode {
  return <PreemptionsPage />;
}
